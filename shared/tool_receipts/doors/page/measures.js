// A receipt's value, of whatever shape: fields as a grid, lists as tables, and what is nested under its name.

import { html } from "./dom.js";
import { identity, isScalar, spell, withUnit } from "./format.js";
import { fieldName, isBuiltIn, nameOf, term } from "./language.js";
import { child } from "./pointers.js";
import { rowsTable } from "./table.js";
import { TOOLS } from "./terms.js";

const MOST_ROWS_UNFOLDED = 4;
const LONGEST_IN_A_COLUMN = 12;

const isObject = (value) => !isScalar(value) && !Array.isArray(value);
const isTable = (value) => Array.isArray(value) && value.length > 0 && value.every(isObject);
/** A day or a festival that a built-in tool refers to is shown by its name and date alone. */
const isBrief = (value, tool) => (isObject(value) ? isBuiltIn(tool) && "date" in value : !isTable(value));
const isTranslation = (key, values) => key.endsWith("_zh") && key.slice(0, -3) in values;
/** A line would otherwise break at a date's hyphens. */
const unbroken = (text) =>
  text.split(/(\d{4}-\d\d-\d\d,?)/).map((piece, index) => (index % 2 ? html("span", {}, piece) : piece));

function shown(values, key, { tool, units, day }) {
  const value = values[key];
  const unit = /AQI|index/.test(units?.[key]) ? null : units?.[key];
  if (typeof value === "number") return /year$/.test(key) ? String(value) : withUnit(spell(value), unit);
  if (Array.isArray(value)) return value.map(spell).join(", ") || spell(null);
  if (isObject(value)) return [nameOf(value), value.date].filter(Boolean).join(" ");
  if (typeof value !== "string") return spell(value);
  if (day && value.startsWith(`${day}T`)) return value.slice(11, 16);
  return TOOLS[tool]?.spelt?.(key, values) || spell(nameOf({ name: value, name_zh: values[`${key}_zh`] }));
}

/** `style` has the receipt's `tool` and `units`, which field `isListed`, and the `day` that a time need not repeat. */
export function measures(values, pointer, style) {
  const isWanted = (key) => style.isListed(key) && isBrief(values[key], style.tool) && !isTranslation(key, values);
  const isIdle = (key) => values[key] === null && isBuiltIn(style.tool);
  const fields = Object.keys(values).filter((key) => isWanted(key) && !isIdle(key)).map((key) => {
    const text = shown(values, key, style);
    const attributes = { "data-pointer": child(pointer, key), class: text.length > LONGEST_IN_A_COLUMN && "long" };
    return html("div", attributes, html("dt", {}, fieldName(style.tool, key)), html("dd", {}, unbroken(text)));
  });
  return fields.length > 0 && html("dl.measures", {}, fields);
}

function listing(title, entries, pointer, { tool, units, fileName }) {
  const scalarKeys = (entry) => Object.keys(entry).filter((key) => isScalar(entry[key]) && !isTranslation(key, entry));
  const isColumn = (key) => !TOOLS[tool]?.notColumns?.includes(key);
  const keys = [...new Set(entries.flatMap(scalarKeys))].filter(isColumn);
  const rows = entries.map((entry, index) => ({
    values: keys.map((key) => entry[key]),
    texts: keys.map((key) => shown(entry, key, { tool })),
    pointers: keys.map((key) => child(child(pointer, index), key)),
    attributes: { "data-pointer": child(pointer, index) },
  }));
  const headings = keys.map((key) => fieldName(tool, key) + (units?.[key] ? ` (${units[key]})` : ""));
  return html(
    "details.listing",
    { open: entries.length <= MOST_ROWS_UNFOLDED, "data-pointer": pointer },
    html("summary", {}, title, " ", html("small", {}, spell(entries))),
    rowsTable(fileName, headings, rows),
  );
}

function nested(title, value, pointer, style) {
  if (!isTable(value)) return [html("h4", {}, title), contents(value, pointer, style)];
  if (!value.some((entry) => Object.values(entry).some(isTable))) return listing(title, value, pointer, style);
  if (value.length === 1 && isBuiltIn(style.tool)) return contents(value[0], child(pointer, 0), style);
  return value.map((entry, index) => nested(identity(entry) ?? title, entry, child(pointer, index), style));
}

export function contents(value, pointer, style) {
  if (isTable(value)) return nested(term("value"), value, pointer, style);
  const inner = Object.keys(value).filter((key) => style.isListed(key) && !isBrief(value[key], style.tool));
  const sections = inner.map((key) => nested(fieldName(style.tool, key), value[key], child(pointer, key), style));
  return [measures(value, pointer, style), sections];
}
