// @ts-check
// A benchmark's frame times.

/** @typedef {[phase: string, milliseconds: number[]][]} Timeline */

const PLOT = { width: 900, height: 200, left: 70, top: 10, bottom: 24 };
const PHASE_COLOURS = ["#d98200", "#1f9d55", "#3b82f6", "#c04fd6"];

/**
 * A line for each phase. The scale is logarithmic, since a step can take a thousandth of a render.
 * @param {string} name
 * @param {Timeline} timeline
 * @returns {HTMLElement}
 */
function plotOf(name, timeline) {
  const { width, height, left, top, bottom } = PLOT;
  const power = (/** @type {number} */ time) => Math.log10(Math.max(time, 0.001));
  const powers = timeline.flatMap(([, times]) => times.map(power));
  const low = Math.floor(powers.reduce((a, b) => Math.min(a, b)));
  const high = Math.floor(powers.reduce((a, b) => Math.max(a, b))) + 1;
  const y = (/** @type {number} */ at) => top + (height * (high - at)) / (high - low);
  const frames = timeline[0][1].length;
  const label = { fill: "var(--quiet)", "font-size": 12, "text-anchor": "end" };
  const rules = Array.from({ length: high - low + 1 }, (_, at) => low + at).flatMap((at) => [
    shape("line", { x1: left, x2: left + width, y1: y(at), y2: y(at), stroke: "var(--line)" }),
    shape("text", { ...label, x: left - 6, y: y(at) + 4 }, `${Number(`1e${at}`)} ms`),
  ]);
  const lines = timeline.map(([, times], phase) => {
    const points = times.map((time, frame) => [frame, frame + 1].map((it) => `${left + (width * it) / frames},${y(power(time))}`));
    return shape("polyline", { points: points.flat().join(" "), fill: "none", stroke: PHASE_COLOURS[phase], "stroke-width": 1.5 });
  });
  const last = shape("text", { ...label, x: left + width, y: top + height + 18 }, `frame ${frames}`);
  const box = { viewBox: `0 0 ${left + width} ${top + height + bottom}`, role: "img", "aria-label": `Frame times of ${name}` };
  const keys = timeline.map(([phase], at) => {
    const swatch = make("span", {}, "\u25a0 ");
    swatch.style.color = PHASE_COLOURS[at];
    return make("span", {}, swatch, `${phase} \u00a0`);
  });
  return make("figure", { className: "plot" }, shape("svg", box, ...rules, ...lines, last), make("figcaption", {}, ...keys));
}
