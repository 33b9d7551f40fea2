// @ts-check
// The page as a whole: its totals, the tests that did not fail, the filter and the keyboard.

const filter = /** @type {HTMLInputElement} */ (byId("filter"));

function showTheRest() {
  if (data.since !== null) {
    const total = data.trials.flatMap((trial) => trial.failures).length;
    return byId("tally").append(`${count(total, "golden")} changed since ${data.since}`);
  }
  const headings = { failed: null, skipped: "Skipped", passed: "Passed", earlier: "From earlier runs, and not run this time" };
  for (const [group, heading] of Object.entries(headings)) {
    const trials = data.trials.filter((it) => (isEarlier(it) ? "earlier" : it.status) === group && !it.timeline);
    if (trials.length === 0) continue;
    const failures = trials.flatMap((trial) => trial.failures).length;
    const inAll = group === "failed" && failures > trials.length ? `, with ${failuresCounted(failures)}` : "";
    const tally = group === "earlier" ? { className: "quiet", words: "from earlier runs" } : { className: group, words: group };
    byId("tally").append(make("span", { className: tally.className }, `${trials.length} ${tally.words}${inAll}`), " \u00a0");
    if (heading === null) continue;
    const items = trials.map((trial) => {
      const { name, status, skipped, warnings } = trial;
      const notes = warnings.length ? [make("details", {}, make("summary", {}, count(warnings.length, "warning")), make("pre", {}, warnings.join("\n\n")))] : [];
      const item = make("li", {}, name, group === "earlier" ? ` (${status})` : "", skipped ? `: ${skipped}` : "", traceLink(trial), ...notes);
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
  byId("nothing").hidden = filter.value === "" || document.querySelector("section:not([hidden])") !== null;
}

function showDecisions() {
  causes.forEach((cause) => cause.update());
  const left = cards.filter((card) => card.failure.proposal?.standing === "open").length;
  byId("left").textContent = cards.some((card) => card.failure.proposal) ? `${count(left, "decision")} left` : "";
  byId("undo").hidden = decisions.made.length === 0;
}

/** Keeps the reader's place through a reload. */
function savePlace() {
  const focused = cards.find((card) => card.element.contains(document.activeElement));
  const open = causes.filter((cause) => cause.group.open).map((cause) => cause.name);
  sessionStorage.setItem("place", JSON.stringify({ words: filter.value, trial: focused?.trial.name, open, theme: document.documentElement.dataset.theme }));
}

function restorePlace() {
  /** @type {{words: string, trial?: string, open: string[], theme?: string} | null} */
  const place = JSON.parse(sessionStorage.getItem("place") ?? "null");
  sessionStorage.removeItem("place");
  if (place === null) return;
  if (place.theme) document.documentElement.dataset.theme = place.theme;
  filter.value = place.words;
  applyFilter();
  causes.filter((cause) => place.open.includes(cause.name)).forEach((cause) => (cause.group.open = true));
  cards.find((card) => card.trial.name === place.trial)?.visit();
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

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const visible = cards.filter((it) => !it.element.hidden);
  const at = visible.findIndex((it) => it.element.contains(document.activeElement));
  const go = (/** @type {number} */ to) => visible[to]?.visit();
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
  const judge = (/** @type {Verdict} */ verdict) => (isInSight(card.element) ? decide([card], verdict) : go(at));
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    j: () => go(at + 1), k: () => go(Math.max(0, at - 1)), t: switchTheme, "/": () => filter.select(), u: undoLast,
    c: () => /** @type {HTMLElement | null} */ (document.querySelector("#causes li:not([hidden]) button"))?.focus(),
    ...(card && {
      a: () => judge("accept"), r: () => judge("reject"), g: () => rerun(card),
      v: () => /** @type {HTMLElement | null} */ (card.element.querySelector("a.trace"))?.click(),
    }),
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

const { cards, causes } = showFailures();
showFrameTimes();
if (data.coverage) byId("others").append(coverageSection(data.coverage));
showTheRest();
byId("review-keys").hidden = data.token === null;
byId("theme").onclick = switchTheme;
filter.oninput = applyFilter;
byId("undo").onclick = undoLast;
document.onkeydown = onKey;
decisions.onChange = showDecisions;
showDecisions();
if (data.token !== null) {
  restorePlace();
  followResults(data.token, savePlace);
}
