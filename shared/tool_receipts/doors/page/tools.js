// What the page knows of particular tools. The server appends each one's page.js, in a block of its own, since a
// file apiece would cost requests. Those scripts may use all that is imported here.

import { html, svg } from "./dom.js";
import { calendarDate, spell, withUnit } from "./format.js";
import { nameOf, say, term } from "./language.js";
import { isKnown, lineOf } from "./line.js";
import { contents, measures } from "./measures.js";
import { TERMS, TOOLS } from "./terms.js";
import { WORDS } from "./words.js";

/**
 * Only `title` is needed. Texts are lists of English, Simplified and Traditional.
 *
 * terms, words              the names of its fields, and its other texts
 * unlisted, notColumns      fields that a card says in another place, or that only a program needs
 * subject(receipt)          what a receipt is about
 * subjectOfPart(part)       the same, of the part that a calculation takes
 * spelt(key, values)        a text field in words of its own, or else false
 * contents(value, …)        in place of measures.js's
 * chart(receipt, at, alike) `alike` holds the answer's receipts of that tool and kind, to be drawn on one scale
 */
function addTool(name, tool) {
  TOOLS[name] = tool;
  Object.assign(TERMS, tool.terms);
  Object.assign(WORDS, tool.words);
}
