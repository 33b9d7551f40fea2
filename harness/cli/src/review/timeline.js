// @ts-check
// The whole run at a glance, and the list of what happened around one frame.

/** @typedef {{frame: number, actions_begun: number, kind: string, text: string}} Mark */
/** @typedef {[frame: number, actionsBegun: number]} Moment */

const LANE_COLOURS = { step: "#8a8f99", input: "#3b82f6", print: "#1f9d55", event: "#c04fd6", sound: "#d98200", check: "#1f9d55" };
const MARKS_EITHER_SIDE = 40;

/**
 * Lets an element that stands for the whole run be clicked and dragged to choose a frame.
 * @param {HTMLElement} element
 * @param {number} frames
 * @param {(frame: number) => void} choose
 */
function scrubWith(element, frames, choose) {
  const follow = (/** @type {PointerEvent} */ event) => {
    const { left, width } = element.getBoundingClientRect();
    choose(Math.round((frames * (event.clientX - left)) / width));
  };
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    follow(event);
  };
  element.onpointermove = (event) => element.hasPointerCapture(event.pointerId) && follow(event);
}

/**
 * A lane for each kind of mark that the run has. Failures go in the lane of the checks.
 * @param {Mark[]} marks
 * @param {number} frames
 */
function lanesOf(marks, frames) {
  const ticks = (/** @type {string} */ kind, /** @type {string} */ stroke) => {
    const at = new Set(marks.filter((mark) => mark.kind === kind).map((mark) => mark.frame));
    return at.size > 0 ? [shape("path", { d: [...at].map((frame) => `M${frame} 1v8`).join(""), stroke })] : [];
  };
  return Object.entries(LANE_COLOURS).flatMap(([kind, colour]) => {
    const paths = [...ticks(kind, colour), ...(kind === "check" ? ticks("failure", "var(--failed)") : [])];
    const box = { viewBox: `0 0 ${Math.max(1, frames)} 10`, preserveAspectRatio: "none" };
    return paths.length > 0 ? [make("div", { className: "lane" }, make("small", {}, kind === "input" ? kind : `${kind}s`), shape("svg", box, ...paths))] : [];
  });
}

/**
 * Lists the marks around a frame, and scrolls to the first that is not before it.
 * @param {HTMLElement} list
 * @param {Mark[]} marks
 * @param {number} frame
 * @param {(mark: Mark) => void} choose
 */
function showLog(list, marks, frame, choose) {
  const found = marks.findIndex((mark) => mark.frame >= frame);
  const middle = found < 0 ? marks.length : found;
  const first = Math.max(0, middle - MARKS_EITHER_SIDE);
  const focused = /** @type {HTMLElement | null} */ (list.querySelector(":focus"))?.dataset.mark;
  const items = marks.slice(first, middle + MARKS_EITHER_SIDE).map((mark, at) => {
    const choice = button(`${String(mark.frame).padStart(5)} ${mark.kind.padEnd(7)} ${mark.text}`, () => choose(mark));
    const time = mark.frame === frame ? "now" : mark.frame > frame ? "later" : "";
    // The list is reached by `j` and `k`, so that Tab need not go through all of it.
    Object.assign(choice, { className: `${time} ${mark.kind === "failure" ? "failed" : ""}`, title: mark.text, tabIndex: -1 });
    choice.dataset.mark = String(first + at);
    return choice;
  });
  list.replaceChildren(...items.map((item) => make("li", {}, item)));
  items.find((item) => item.dataset.mark === focused)?.focus({ preventScroll: true });
  list.scrollTop = (items[middle - first]?.offsetTop ?? list.scrollHeight) - list.clientHeight / 2;
}
