// A receipt's card: its value, where and when that came from, and how long it is good for.

import { card, field } from "./card.js";
import { countdown } from "./countdown.js";
import { html, link, withLinks } from "./dom.js";
import { isScalar, spell, symbol } from "./format.js";
import { nameOf, say, term, toolName } from "./language.js";
import { copyButton, copyOutlet, linkTo } from "./links.js";
import { contents } from "./measures.js";
import { child } from "./pointers.js";
import { TOOLS } from "./terms.js";

const listed = (param) => [param].flat().join(", ");

/** What a receipt is about: a place, a market or a pair, or else its first param. */
export function subjectOf(receipt) {
  const { tool, params, unit } = receipt;
  const own = TOOLS[tool]?.subject?.(receipt);
  if (own) return own;
  const [first] = Object.values(params);
  const label = typeof unit === "string" && /[/→]/.test(unit) ? symbol(unit) : undefined;
  return params.city ?? params.market ?? label ?? (listed(first) || toolName(tool));
}

function valueOf(receipt, at) {
  const { tool, value, unit, id } = receipt;
  const pointer = `${at}/value`;
  if (isScalar(value)) {
    const shown = html("b", { "data-pointer": pointer }, spell(value));
    return html("p.headline", {}, shown, " ", html("span", { "data-pointer": `${at}/unit` }, unit));
  }
  const subject = subjectOf(receipt);
  const day = value.date !== subject && value.date;
  const isListed = (key) => !TOOLS[tool]?.unlisted?.includes(key);
  const style = { tool, units: unit, isListed, day: value.date, fileName: `${tool}-${id.slice(0, 10)}` };
  const headline = html("p.headline", {}, html("b", {}, subject), " ", html("span", {}, day));
  return [headline, (TOOLS[tool]?.contents ?? contents)(value, pointer, style)];
}

function params(receipt, at) {
  const chips = Object.entries(receipt.params).map(([key, value]) =>
    html("code", { "data-pointer": child(`${at}/params`, key) }, html("span", {}, `${key} `), listed(value)),
  );
  return chips.length > 0 && html("div.params", {}, html("dt", {}, term("params")), html("dd.chips", {}, chips));
}

function provenance(receipt, at) {
  const { source } = receipt;
  const credit = source.attribution && html("small", {}, withLinks(source.attribution));
  return html(
    "dl.fields",
    {},
    field(at, "source", link(source.url, nameOf(source)), credit),
    field(at, "as_of", spell(receipt.as_of)),
    field(at, "timestamp", spell(receipt.timestamp)),
    params(receipt, at),
  );
}

function footer(receipt) {
  const outlet = copyOutlet();
  const record = html("pre", { tabindex: 0 }, JSON.stringify(receipt, null, 2));
  return html(
    "footer",
    {},
    copyButton("copyId", receipt.id, outlet),
    copyButton("copyLink", linkTo({ receipt: receipt.id }), outlet),
    html("details.record", {}, html("summary", {}, say("wholeReceipt")), record),
    outlet,
  );
}

export function receiptCard(receipt, index, now) {
  const at = `/tool_receipts/${index}`;
  return card(
    "receipt",
    at,
    `${say("receipt")} · ${toolName(receipt.tool)}`,
    html("code.id", { title: receipt.id }, receipt.id),
    valueOf(receipt, at),
    provenance(receipt, at),
    countdown(receipt, now),
    footer(receipt),
  );
}
