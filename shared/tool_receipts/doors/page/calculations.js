// The calculations' card: numbered steps, each of whose inputs leads on to its own evidence.

import { card } from "./card.js";
import { html } from "./dom.js";
import { identity, quantity, spell } from "./format.js";
import { fieldName, say, term } from "./language.js";
import { along, describe, steps } from "./pointers.js";
import { subjectOf } from "./receipt.js";
import { TOOLS } from "./terms.js";
import { centre, figureLink } from "./tracing.js";
import { working, writtenOut } from "./working.js";

// These name no field of their own, or one that the subject or the dates already say.
const UNTOLD = new Set(["value", "unit", "rate", "rates", "days", "months", "date", "month", "count", "sum"]);

const distinct = (values) => [...new Set(values.filter(Boolean))];

/** What an input is `about`, which `field` of that it is, and `when`. Null if it is the question's own figure. */
function topicOf(answer, { evidence, field }, earlier) {
  const [path, nodes] = [steps(evidence), along(answer, evidence)];
  if (path[0] === "calculations") return earlier[path[1]];
  if (path[0] === "citations") {
    const { company, label, period } = nodes[1].figure ?? {};
    return { about: company ?? nodes[1].doc, field: label, when: period };
  }
  if (path[0] !== "tool_receipts") return null;
  const [receipt, key] = [nodes[1], field ?? path.at(-1)];
  const dated = nodes.findLast((node) => node?.date ?? node?.month);
  return {
    about: TOOLS[receipt.tool]?.subjectOfPart?.(nodes.at(-1)) || subjectOf(receipt),
    field: !UNTOLD.has(key) && !/^\d+$/.test(key) && fieldName(receipt.tool, key),
    when: dated?.date ?? dated?.month,
    span: distinct([receipt.params.date, receipt.params.end_date]).join(" – "),
  };
}

/** Each calculation's topics. One that takes another's result inherits them. */
function topicsOf(answer) {
  const all = [];
  for (const { inputs } of answer.calculations) {
    all.push(distinct(Object.values(inputs).flatMap((input) => topicOf(answer, input, all))));
  }
  return all;
}

/** "USD/CNY · 2025-01-02 – 2025-12-31", for each thing that it is about. */
function subject(topics) {
  const named = [...Map.groupBy(topics, (topic) => topic.about)].map(([about, own]) => {
    const [fields, whens] = ["field", "when"].map((key) => distinct(own.map((topic) => topic[key])));
    const period = distinct([whens[0], whens.at(-1)]).join(" – ") || own[0].span;
    return distinct([about, fields.join(", "), period]).join(" · ");
  });
  return named.join("; ");
}

function input(answer, [name, { evidence, value, unit, field }]) {
  const item = (shown, origin) =>
    html("li", {}, html("var", {}, name), figureLink(evidence, shown), html("small", {}, origin));
  if (value !== undefined) return item(quantity(value, unit), describe(answer, evidence));
  const nodes = along(answer, evidence);
  const about = evidence.startsWith("/tool_receipts/") && subjectOf(nodes[1]);
  if (!Array.isArray(nodes.at(-1))) return item(identity(nodes.at(-1)) ?? about, say("receipt"));
  return item(spell(nodes.at(-1)), distinct([about, field ? term(field) : describe(answer, evidence)]).join(" › "));
}

function step(answer, calculation, index, topics) {
  const { op, inputs, result, unit } = calculation;
  const showResultRow = ({ target }) => target.querySelectorAll("tr.result").forEach(centre);
  return html(
    "details.calculation",
    { "data-card": `/calculations/${index}`, open: answer.calculations.length === 1, toggle: showResultRow },
    html(
      "summary",
      {},
      html("i", {}, index + 1),
      html("span", {}, term(op)),
      html("b", {}, quantity(result, unit)),
      html("small", {}, subject(topics) || writtenOut(answer, calculation)),
    ),
    html("ul", {}, Object.entries(inputs).map((entry) => input(answer, entry))),
    working(answer, calculation),
  );
}

export function calculationsCard(answer) {
  const topics = topicsOf(answer);
  const drawn = answer.calculations.map((calculation, index) => step(answer, calculation, index, topics[index]));
  return card("calculations", null, say("calculations"), null, drawn);
}
