// @ts-check
// The list of results: grouping, filtering, the keyboard, and accepting.

/** @typedef {{causes: string[], line: string, outlines: Rect[]}} Reason */
/** @typedef {{golden: string, digest: string, standing: "open" | "blocked" | "accepted" | "rejected"}} Proposal */
/** @typedef {{files: Record<string, string>, similarity: number | null, focus: [number, number] | null, filmstrip: {frame: number, file: string}[]}} Pictures */
/** @typedef {{message: string, details: string, explanation: {reasons: Reason[]}, pictures: Pictures, proposal: Proposal | null}} Failure */
/** @typedef {{name: string, owner: string, status: "failed" | "skipped" | "passed", started: number, skipped: string | null, adapter: string | null, failures: Failure[], warnings: string[], timeline?: Timeline}} Trial */
/** @typedef {{element: HTMLElement, viewer: Viewer | null, decide: (accept: boolean) => void}} Card */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{trials: Trial[], latest_runs: Record<string, number>, images: Record<string, string>, coverage: Coverage | null, token: string | null}} */
const data = JSON.parse(byId("data").textContent ?? "");
const filter = /** @type {HTMLInputElement} */ (byId("filter"));

/** @type {(file: string) => string} */
const sourceOf = (file) => `data:image/png;base64,${data.images[file]}`;

/**
 * Whether the latest run left this test out. Its files may have changed since it ran.
 * @type {(trial: Trial) => boolean}
 */
const isEarlier = (trial) => trial.started < (data.latest_runs[trial.owner] ?? 0);

/** @type {(number: number, noun: string) => string} */
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/**
 * The buttons that accept and reject, and what the server has said.
 * @param {Trial} trial
 * @param {Proposal} proposal
 */
function decisionOn(trial, proposal) {
  const status = make("span", { role: "status" });
  const buttons = [button("Accept", () => decide(true)), button("Reject", () => decide(false))];
  const isSettled = () => ["accepted", "blocked"].includes(proposal.standing);
  const show = () => {
    status.className = proposal.standing;
    status.textContent = { open: "", blocked: "other checks failed", accepted: "accepted", rejected: "rejected" }[proposal.standing];
    buttons.forEach((it) => (it.disabled = isSettled()));
  };
  /** @param {boolean} accept */
  async function decide(accept) {
    if (data.token === null || isSettled()) return;
    const body = JSON.stringify({ trial: trial.name, golden: proposal.golden, digest: proposal.digest, accept });
    const headers = { "X-Gullin-Token": data.token };
    const response = await fetch("/decide", { method: "POST", headers, body }).catch(() => null);
    if (response?.ok) {
      proposal.standing = accept ? "accepted" : "rejected";
      show();
    } else {
      status.className = "failed";
      status.textContent = response ? await response.text() : "`gullin review` is no longer running";
    }
  }
  show();
  return { nodes: [status, ...(data.token === null ? [] : buttons)], decide };
}

/**
 * @param {Trial} trial
 * @param {Failure} failure
 * @returns {Card}
 */
function cardOf(trial, { message, details, explanation: { reasons }, pictures, proposal }) {
  const rank = (/** @type {string} */ role) => ["expected", "actual", "diff"].indexOf(role);
  const all = Object.entries(pictures.files).sort(([a], [b]) => rank(a) - rank(b));
  const shown = all.filter(([, file]) => file in data.images).map(([role, file]) => (
    { role: role === "expected" && proposal ? "golden" : role, source: sourceOf(file) }));
  const isWhole = shown.length === all.length;
  const viewer = shown.length ? new Viewer(shown, reasons.flatMap((it) => it.outlines), isWhole ? pictures.focus : null) : null;
  const stills = pictures.filmstrip.filter(({ file }) => file in data.images).map(({ frame, file }) =>
    make("figure", {}, make("img", { src: sourceOf(file), alt: `frame ${frame}` }), make("figcaption", {}, `frame ${frame}`)));
  const decision = proposal && decisionOn(trial, proposal);
  const facts = [isEarlier(trial) && "From an earlier run", message, pictures.similarity !== null && `similarity ${pictures.similarity.toFixed(5)}`, trial.adapter];
  const parts = [
    make("div", { className: "row" }, make("h3", { className: "grow" }, trial.name), ...(decision?.nodes ?? [])),
    make("p", { className: "quiet" }, facts.filter(Boolean).join(" · ")),
    reasons.length > 0 && make("ol", {}, ...reasons.map((it) => make("li", {}, it.line))),
    viewer?.element,
    !isWhole && make("p", { className: "quiet" }, "Some images are only in the captures folder."),
    stills.length > 0 && make("div", { className: "filmstrip" }, ...stills),
    make("details", { open: reasons.length === 0 }, make("summary", {}, "Details"), make("pre", {}, details)),
  ];
  const element = make("article", { tabIndex: 0, ariaLabel: `${trial.name}: ${message}` }, ...parts.filter((it) => !!it));
  element.dataset.words = [trial.name, message, ...reasons.flatMap((it) => [it.line, ...it.causes])].join("\n").toLowerCase();
  return { element, viewer, decide: decision?.decide ?? (() => {}) };
}

/**
 * Fills the page with the failures, the commonest cause first.
 * @returns {Card[]}
 */
function showFailures() {
  const failures = data.trials.flatMap((trial) => trial.failures.map((failure) => ({ trial, failure })));
  const groups = Map.groupBy(failures, ({ failure }) =>
    failure.explanation.reasons[0]?.causes[0] ?? (failure.proposal ? "Goldens with no known cause" : "Other failures"));
  return [...groups].sort(([, a], [, b]) => b.length - a.length).flatMap(([cause, members]) => {
    const cards = members.map(({ trial, failure }) => cardOf(trial, failure));
    const heading = make("h2", {}, cause, " ", make("small", {}, count(cards.length, "failure")));
    byId("failures").append(make("section", {}, heading, ...cards.map((it) => it.element)));
    return cards;
  });
}

function showTheRest() {
  const headings = { failed: null, skipped: "Skipped", passed: "Passed", earlier: "From earlier runs, and not run this time" };
  for (const [group, heading] of Object.entries(headings)) {
    const trials = data.trials.filter((it) => (isEarlier(it) ? "earlier" : it.status) === group && !it.timeline);
    if (trials.length === 0) continue;
    const tally = group === "earlier" ? { className: "quiet", words: "from earlier runs" } : { className: group, words: group };
    byId("tally").append(make("span", { className: tally.className }, `${trials.length} ${tally.words}`), " \u00a0");
    if (heading === null) continue;
    const items = trials.map(({ name, status, skipped, warnings }) => {
      const notes = warnings.length ? [make("details", {}, make("summary", {}, count(warnings.length, "warning")), make("pre", {}, warnings.join("\n\n")))] : [];
      const item = make("li", {}, name, group === "earlier" ? ` (${status})` : "", skipped ? `: ${skipped}` : "", ...notes);
      item.dataset.words = name.toLowerCase();
      return item;
    });
    byId("others").append(make("section", {}, make("h2", {}, heading), make("ul", {}, ...items)));
  }
}

function showFrameTimes() {
  const plots = data.trials.flatMap(({ name, adapter, timeline }) => {
    if (!timeline) return [];
    const plot = make("div", {}, make("h3", {}, name, " ", make("small", {}, adapter ?? "")), plotOf(name, timeline));
    plot.dataset.words = name.toLowerCase();
    return [plot];
  });
  if (plots.length > 0) byId("others").append(make("section", {}, make("h2", {}, "Frame times"), ...plots));
}

function applyFilter() {
  const words = filter.value.toLowerCase().split(/\s+/);
  /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-words]")).forEach((it) => {
    it.hidden = !words.every((word) => it.dataset.words?.includes(word));
  });
  document.querySelectorAll("section").forEach((it) => (it.hidden = !it.querySelector("[data-words]:not([hidden])")));
  byId("nothing").hidden = document.querySelector("section:not([hidden])") !== null;
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

/**
 * Whether enough of a card shows to judge it by: half of it, or else half of the window's worth.
 * @param {HTMLElement} element
 */
function isInSight(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  const covered = Math.max(0, document.querySelector("header")?.getBoundingClientRect().bottom ?? 0);
  const shown = Math.min(bottom, innerHeight) - Math.max(top, covered);
  return shown >= Math.min(height, innerHeight - covered) / 2;
}

/**
 * @param {Card[]} cards
 * @param {KeyboardEvent} event
 */
function onKey(cards, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const visible = cards.filter((it) => !it.element.hidden);
  const at = visible.findIndex((it) => it.element.contains(document.activeElement));
  const go = (/** @type {number} */ to) => {
    visible[to]?.element.focus({ preventScroll: true });
    visible[to]?.element.scrollIntoView();
  };
  if (event.target === filter) {
    if (event.key === "Enter" || event.key === "Escape") {
      filter.blur();
      go(0);
    }
    return;
  }
  // A slider has its own use for the arrows.
  if (event.target instanceof HTMLInputElement && event.key.startsWith("Arrow")) return;
  const [card, stride] = [visible[at], event.shiftKey ? 10 : 1];
  const viewer = card?.viewer;
  const view = (/** @type {Mode} */ mode) => {
    viewer?.setMode(mode);
    card.element.focus({ preventScroll: true });
  };
  // The focus stays on a card that has been scrolled away, so a key first brings that back into sight.
  const decide = (/** @type {boolean} */ accept) => (isInSight(card.element) ? card.decide(accept) : go(at));
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    j: () => go(at + 1), k: () => go(Math.max(0, at - 1)), t: switchTheme, "/": () => filter.select(),
    ...(card && { a: () => decide(true), r: () => decide(false) }),
    ...(viewer && {
      1: () => view("side"), 2: () => view("slider"), 3: () => view("blink"), o: () => viewer.toggleOutlines(),
      "+": () => viewer.zoomBy(1), "=": () => viewer.zoomBy(1), "-": () => viewer.zoomBy(-1), 0: () => viewer.setZoom(0),
      ArrowLeft: () => viewer.nudge(-stride, 0), ArrowRight: () => viewer.nudge(stride, 0),
      ArrowUp: () => viewer.nudge(0, -stride), ArrowDown: () => viewer.nudge(0, stride),
    }),
  };
  const action = actions[event.key];
  if (action) {
    event.preventDefault();
    action();
  }
}

const cards = showFailures();
showFrameTimes();
if (data.coverage) byId("others").append(coverageSection(data.coverage));
showTheRest();
byId("review-keys").hidden = data.token === null;
byId("theme").onclick = switchTheme;
filter.oninput = applyFilter;
document.onkeydown = (event) => onKey(cards, event);
