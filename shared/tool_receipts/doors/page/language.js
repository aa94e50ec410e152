// The interface's language. An answer is in the language of its question.

import { traditional } from "./names.js";
import { OUTCOMES, TERMS, TOOLS } from "./terms.js";
import { WORDS } from "./words.js";

const LANGUAGES = ["en", "zh", "zh-Hant"];
const STORAGE_KEY = "tool-receipts.language";

function browserLanguage() {
  if (/^(zh-(hant|tw|hk|mo)|yue)\b/i.test(navigator.language)) return "zh-Hant";
  return /^zh\b/i.test(navigator.language) ? "zh" : "en";
}

export let language = LANGUAGES.find((known) => known === localStorage.getItem(STORAGE_KEY)) ?? browserLanguage();

export function chooseLanguage(chosen) {
  language = chosen;
  localStorage.setItem(STORAGE_KEY, chosen);
}

/** The tag for a `lang` attribute, which decides the form of Han characters. */
export const languageTag = (code = language) => (code === "zh" ? "zh-Hans" : code);

export const spoken = (translations) => translations[LANGUAGES.indexOf(language)];

export const say = (key, ...values) => spoken(WORDS[key]).replace(/\{(\d)\}/g, (_, index) => values[index]);

const inWords = (key) => key.replaceAll("_", " ").replace(/^./, (initial) => initial.toUpperCase());

export const isBuiltIn = (tool) => Object.hasOwn(TOOLS, tool);

export const toolName = (tool) => (isBuiltIn(tool) ? spoken(TOOLS[tool].title) : inWords(tool));

/** The name of a field or an operation. One that is new to this page goes by its key. */
export const term = (key) => (Object.hasOwn(TERMS, key) ? spoken(TERMS[key]) : inWords(key));

export const outcomeName = (key) => (Object.hasOwn(OUTCOMES, key) ? spoken(OUTCOMES[key]) : term(key));

/** The fields of a user's tool go by their keys, since its `rate` need not be an exchange rate. */
export const fieldName = (tool, key) => (isBuiltIn(tool) ? term(key) : inWords(key));

/** A source or a holiday, by its Chinese name where it has one and the reader wants it. */
export const nameOf = ({ name, name_zh }) => (name_zh ? spoken([name, name_zh, traditional(name_zh)]) : name);
