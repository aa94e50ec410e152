// Chooses the pictures for an answer. Each draws only what the evidence holds.

import { html, svg } from "./dom.js";
import { TOOLS } from "./terms.js";

const FEWEST_BARS = 3;

/** One item of one company's over several periods, if the documents print them all in one unit. */
function periodBars(citations) {
  const figures = citations.map((citation) => citation.figure);
  const kinds = new Set(figures.map((f) => f?.period && [f.company, f.label, f.unit, f.currency].join()));
  if (figures.length < FEWEST_BARS || kinds.size > 1 || kinds.has(undefined)) return null;
  const values = figures.map((figure) => Number(figure.value));
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  const position = (value) => `${(100 * (value - least)) / (most - least || 1)}%`;
  const rows = figures.map(({ period, printed }, index) => {
    const bar = svg("line", { x1: position(0), x2: position(values[index]), y1: "50%", y2: "50%" });
    return html(
      "tr",
      { "data-pointer": `/citations/${index}/figure` },
      html("th", { scope: "row" }, period),
      html("td.range", {}, svg("svg", { "aria-hidden": "true" }, bar)),
      html("td", {}, printed),
    );
  });
  const [{ label, unit, currency }] = figures;
  const measure = [unit, currency].filter(Boolean).join(" · ");
  const caption = html("figcaption", {}, html("b", {}, label), html("span", {}, measure));
  return html("figure.chart.bars", {}, caption, html("table", {}, rows));
}

export function chartsOf({ tool_receipts: receipts, citations }) {
  const charts = receipts.map((receipt, index) => {
    const alike = receipts.filter(({ tool, params }) => tool === receipt.tool && params.kind === receipt.params.kind);
    return TOOLS[receipt.tool]?.chart?.(receipt, `/tool_receipts/${index}/value`, alike);
  });
  return [periodBars(citations), charts];
}
