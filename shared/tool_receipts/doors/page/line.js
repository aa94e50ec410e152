// A line through time. An unseen slider lies over it, so that keys and screen readers can read each point.

import { html, svg } from "./dom.js";
import { spell } from "./format.js";

export const isKnown = (value) => typeof value === "number";
const percent = (number) => `${number.toFixed(2)}%`;

/** Round values, from below the lowest to above the highest. */
function ticksFor(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = (high - low || Math.abs(high) / 100 || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].find((multiple) => multiple * power >= rough) * power;
  const first = Math.floor(low / step);
  const length = Math.max(2, Math.ceil(high / step) - first + 1);
  const places = Math.max(0, -Math.floor(Math.log10(step)));
  return Array.from({ length }, (_, index) => ((first + index) * step).toFixed(places));
}

/** Each point has `at` (an ISO date or month), `y` and `pointer`. The axis has room for all of `scale`. */
function lineChart(title, points, scale) {
  const ticks = ticksFor(scale);
  const last = points.length - 1;
  const x = (index) => (100 * index) / last;
  const y = (value) => (100 * (ticks.at(-1) - value)) / (ticks.at(-1) - ticks[0]);
  const path = points.map((point, index) => `${x(index)},${y(point.y)}`).join(" ");
  const dots = points.map((point, index) =>
    svg("circle", { cx: percent(x(index)), cy: percent(y(point.y)), r: 4.5, "data-pointer": point.pointer }),
  );
  const drawing = svg(
    "svg",
    { "aria-hidden": "true" },
    ticks.map((tick) => svg("line", { x2: "100%", y1: percent(y(tick)), y2: percent(y(tick)) })),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("polygon", { points: `0,100 ${path} 100,100` }),
      svg("polyline", { points: path }),
    ),
    dots,
  );

  const readout = html("span");
  const slider = html("input", { type: "range", max: last, "aria-label": title });
  const read = (index) => {
    drawing.querySelector(".current")?.classList.remove("current");
    dots[index].classList.add("current");
    slider.value = index;
    slider.ariaValueText = readout.textContent = `${points[index].at} · ${spell(points[index].y)}`;
  };
  slider.addEventListener("input", () => read(slider.valueAsNumber));
  // The slider takes no pointer itself, since its track is shorter than the plot by the width of its thumb.
  const point = ({ clientX }) => {
    const { left, width } = drawing.getBoundingClientRect();
    read(Math.max(0, Math.min(last, Math.round((last * (clientX - left)) / width))));
  };
  read(last);

  const axis = (tag, labels) => html(tag, { "aria-hidden": "true" }, labels.map((label) => html("span", {}, label)));
  return html(
    "figure.chart.line",
    {},
    html("figcaption", {}, html("b", {}, title), readout),
    axis("div.y-axis", ticks),
    html("div.plot", { pointermove: point, pointerdown: point }, drawing, slider),
    axis("div.x-axis", [points[0].at, points[last].at]),
  );
}

/** The `key` of dated rows, on an axis that has room for all of `compared`. */
export function lineOf(title, rows, pointer, key, compared = rows) {
  const points = rows.map((row, index) => ({ at: row.date ?? row.month, y: row[key], pointer: `${pointer}/${index}` }));
  const known = points.filter((point) => isKnown(point.y));
  return known.length > 1 && lineChart(title, known, compared.map((row) => row[key]).filter(isKnown));
}
