// @ts-check
// An expression over the whole run.

/** @typedef {[frame: number, value: number | null][]} Line */

const LINE_COLOURS = ["#e5484d", "#1f9d55", "#3b82f6", "#8a8f99"];

/**
 * @param {string} expression
 * @param {Line[]} lines One for a number, or one for each part of a vector or a colour.
 * @param {number} frames
 * @param {(frame: number) => void} choose
 */
function plotOf(expression, lines, frames, choose) {
  const values = lines.flat().flatMap(([, value]) => value ?? []);
  const [low, high] = [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
  const y = (/** @type {number} */ value) => (high === low ? 50 : 95 - (90 * (value - low)) / (high - low));
  const paths = lines.map((points, part) => {
    // A frame with no value leaves a gap.
    const pieces = points.map(([frame, value], at) => (value === null ? "" : `${at === 0 || points[at - 1][1] === null ? "M" : "L"}${frame} ${y(value)}`));
    return shape("path", { d: pieces.join(""), stroke: lines.length === 1 ? "var(--accent)" : LINE_COLOURS[part] });
  });
  const label = (/** @type {number} */ value) => make("small", {}, String(Number(value.toPrecision(5))));
  const box = { viewBox: `0 0 ${Math.max(1, frames)} 100`, preserveAspectRatio: "none", role: "img", "aria-label": `${expression}, from ${low} to ${high}` };
  const area = make("div", { className: "area" }, shape("svg", box, ...paths), label(high), label(low), make("div", { className: "playhead" }));
  scrubWith(area, frames, choose);
  const key = lines.length > 1 && make("small", {}, ` (${["red", "green", "blue", "grey"].slice(0, lines.length).join(", ")}, in order) `);
  const figure = make("figure", { className: "plotted" }, make("figcaption", {}, make("code", {}, expression), key, button("Remove", () => figure.remove())), area);
  return figure;
}
