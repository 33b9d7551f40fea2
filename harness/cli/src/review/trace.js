// @ts-check
// The trace viewer: one run of a scenario, at any moment. The server replays whatever is asked for.

/** @typedef {{frame: number, actions_begun: number, message: string, details: string, reads: string[]}} RunFailure */
/** @typedef {{frames: number, marks: Mark[], failures: RunFailure[], runs: string[]}} Overview */
/** @typedef {{path: string, value: string, before: string | null, expression: string | null}} Field */
/** @typedef {{picture: {Ok: string} | {Err: string}, held: string[], owners: {id: string, has_changed: boolean}[], fields: Field[], boxes: [string, [number, number][]][]}} View */

const MOST_OWNERS_LISTED = 500;
const SMALLEST_WIDTH_SHOWN = 320;

const token = new URLSearchParams(location.search).get("token") ?? "";
const place = new URLSearchParams(location.hash.slice(1));
const subject = { name: place.get("name") ?? "", run: Number(place.get("run") ?? 0) };
const [frameInput, expressionInput, ownerFilter] = ["frame", "expression", "filter"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
const [ownerList, runList] = ["owners", "run"].map((id) => /** @type {HTMLSelectElement} */ (byId(id)));
const picture = make("img", { alt: "" });

const state = {
  /** @type {Overview} */
  overview: { frames: 0, marks: [], failures: [], runs: [] },
  /** @type {Moment} */
  at: [0, 0],
  /** @type {View | null} */
  view: null,
  owner: "Game",
  /** @type {[number, number] | null} */
  cursor: null,
  /** Whether a view has been asked for and has not come, and whether another is wanted after it. */
  isLoading: false,
  isOutdated: false,
  /**
   * While it plays: when that began, and at which frame.
   * @type {[number, number] | null}
   */
  playingSince: null,
};

/** @type {(about: string, more?: object) => Promise<any>} */
const askAbout = (about, more = {}) => ask(token, "/trace", { ...subject, about, ...more });

/** @type {(id: string) => boolean} */
const isOn = (id) => byId(id).ariaPressed === "true";

/** @type {(text: string, isError?: boolean) => void} */
const answer = (text, isError = false) => void Object.assign(byId("answer"), { textContent: text, hidden: false, className: isError ? "failed" : "" });

/**
 * @param {number} frame
 * @param {number} actionsBegun
 */
function goTo(frame, actionsBegun = 0) {
  const { frames, marks } = state.overview;
  state.at = [Math.max(0, Math.min(frames, Math.round(frame) || 0)), actionsBegun];
  frameInput.value = byId("timeline").ariaValueNow = String(state.at[0]);
  for (const playhead of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".playhead"))) {
    playhead.style.left = `${(100 * state.at[0]) / Math.max(1, frames)}%`;
  }
  showLog(byId("log"), marks, state.at[0], goToMark);
  refresh();
}

/** @param {Mark} mark */
function goToMark({ frame, actions_begun: actionsBegun, kind, text }) {
  goTo(frame, actionsBegun);
  const failure = state.overview.failures.find((one) => kind === "failure" && one.actions_begun === actionsBegun && one.message === text);
  if (failure) {
    answer(failure.details);
    expressionInput.value = failure.reads[0] ?? expressionInput.value;
  }
}

/** Fetches the view. While one is on its way, only the latest wish is kept, so scrubbing never falls behind. */
async function refresh() {
  state.isOutdated = true;
  if (state.isLoading) return;
  state.isLoading = true;
  while (state.isOutdated) {
    state.isOutdated = false;
    const at = state.at;
    try {
      state.view = await askAbout("view", { at, owner: state.owner, colliders: isOn("colliders") });
      await showView(at[0]);
    } catch (error) {
      setPlaying(false);
      answer(messageOf(error), true);
    }
  }
  state.isLoading = false;
  if (state.playingSince === null) {
    place.set("at", state.at.join("."));
    history.replaceState(null, "", `#${place}`);
  }
}

/** @param {number} frame */
async function showView(frame) {
  if (state.view === null) return;
  const { picture: png, held, fields } = state.view;
  if ("Ok" in png) {
    Object.assign(picture, { src: `data:image/png;base64,${png.Ok}`, alt: `frame ${frame}` });
    await picture.decode().catch(() => {});
    // A tiny frame is shown at a whole multiple of its size.
    picture.style.width = `${picture.naturalWidth * Math.ceil(SMALLEST_WIDTH_SHOWN / picture.naturalWidth)}px`;
    showScreen();
  } else {
    byId("screen").replaceChildren(make("pre", { className: "failed" }, png.Err));
  }
  byId("held").textContent = held.length > 0 ? `down: ${held.join(", ")}` : "";
  showOwners();
  showFields(fields);
}

function showScreen() {
  const boxes = (isOn("boxes") ? state.view?.boxes ?? [] : []).map(([id, corners]) =>
    shape("polygon", { points: corners.join(" "), stroke: id === state.owner ? "#ff4fd8" : "#00e5ff" }));
  const [x, y] = state.cursor ?? [0, 0];
  const cross = { d: `M${x + 0.5} 0V${picture.naturalHeight}M0 ${y + 0.5}H${picture.naturalWidth}`, stroke: "#fff9" };
  const overlay = shape("svg", { viewBox: `0 0 ${picture.naturalWidth} ${picture.naturalHeight}` }, ...boxes, ...(state.cursor ? [shape("path", cross)] : []));
  byId("screen").replaceChildren(picture, overlay);
}

function showOwners() {
  const matching = (state.view?.owners ?? []).filter(({ id }) => id.toLowerCase().includes(ownerFilter.value.toLowerCase()));
  const listed = matching.filter(({ id }, at) => at < MOST_OWNERS_LISTED || id === state.owner);
  const options = listed.map(({ id, has_changed: hasChanged }) =>
    make("option", { value: id, selected: id === state.owner, className: hasChanged ? "changed" : "" }, hasChanged ? `${id} •` : id));
  if (matching.length > listed.length) options.push(make("option", { disabled: true }, `and ${matching.length - listed.length} more; use the filter`));
  ownerList.replaceChildren(...options);
}

/** @param {Field[]} fields */
function showFields(fields) {
  const focused = byId("fields").querySelector(":focus")?.ariaLabel;
  const rows = fields.map(({ path, value, before, expression }) => {
    const actions = expression === null ? [] : Object.entries({ Why: why, Plot: plot }).map(([label, act]) =>
      Object.assign(button(label, () => act(expression)), { ariaLabel: `${label} ${path}` }));
    return make("tr", { className: before === null ? "" : "changed" }, make("th", { scope: "row" }, path),
      make("td", {}, make("code", {}, value, before !== null && make("del", {}, before))), make("td", {}, ...actions));
  });
  const isThere = state.view?.owners.some(({ id }) => id === state.owner);
  const empty = make("tr", {}, make("td", { className: "quiet" }, isThere ? "Every field has its default." : `There is no ${state.owner} on this frame.`));
  byId("fields").replaceChildren(make("caption", {}, make("b", {}, state.owner)), ...(rows.length > 0 ? rows : [empty]));
  [...byId("fields").querySelectorAll("button")].find((action) => action.ariaLabel === focused)?.focus();
}

/** @param {[number, number]} pixel */
async function pickAt(pixel) {
  state.cursor = pixel;
  try {
    const owner = await askAbout("pick", { at: state.at, pixel });
    answer(`(${pixel.join(", ")}) shows ${owner ?? "only the background"}`);
    state.owner = owner ?? state.owner;
  } catch (error) {
    answer(messageOf(error), true);
  }
  refresh();
}

/** @param {string} expression */
async function why(expression) {
  expressionInput.value = expression;
  await askAbout("why", { at: state.at, expression }).then((lines) => answer(lines.join("\n")), (error) => answer(messageOf(error), true));
}

/** @param {string} expression */
async function plot(expression) {
  expressionInput.value = expression;
  try {
    const { lines } = await askAbout("plot", { expression });
    byId("plots").prepend(plotOf(expression, lines, state.overview.frames, goTo));
    byId("answer").hidden = true;
    goTo(...state.at);
  } catch (error) {
    answer(messageOf(error), true);
  }
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  state.playingSince = isPlaying ? [performance.now(), state.at[0] === state.overview.frames ? 0 : state.at[0]] : null;
  byId("play").textContent = isPlaying ? "Pause" : "Play";
  const since = state.playingSince;
  const tick = () => {
    if (since === null || state.playingSince !== since) return;
    const frame = Math.floor(since[1] + ((performance.now() - since[0]) * 60) / 1000);
    if (frame >= state.overview.frames) setPlaying(false);
    goTo(frame);
    requestAnimationFrame(tick);
  };
  tick();
}

/** @param {string} id */
function toggle(id) {
  byId(id).ariaPressed = String(!isOn(id));
  refresh();
}

/**
 * The keys that move the cursor over the frame, and pick with it.
 * @param {number} stride
 * @returns {Record<string, () => void>}
 */
function pickingKeys(stride) {
  const [x, y] = state.cursor ?? [picture.naturalWidth >> 1, picture.naturalHeight >> 1];
  const within = (/** @type {number} */ value, /** @type {number} */ size) => Math.max(0, Math.min(size - 1, value));
  const move = (/** @type {number} */ across, /** @type {number} */ down) => () => {
    state.cursor = [within(x + across * stride, picture.naturalWidth), within(y + down * stride, picture.naturalHeight)];
    showScreen();
  };
  return { ArrowLeft: move(-1, 0), ArrowRight: move(1, 0), ArrowUp: move(0, -1), ArrowDown: move(0, 1), Enter: () => pickAt([x, y]) };
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  if (key === "Escape") return byId("timeline").focus();
  if (target === ownerFilter && ["Enter", "ArrowDown"].includes(key) && ownerList.options.length > 0) {
    event.preventDefault();
    state.owner = ownerList.options[0].value;
    ownerList.focus();
    return void refresh();
  }
  const isTyping = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  if (event.ctrlKey || event.metaKey || event.altKey || isTyping || (key === " " && target instanceof HTMLButtonElement)) return;
  const [[frame], stride, { marks, frames }] = [state.at, event.shiftKey ? 10 : 1, state.overview];
  const visit = (/** @type {Mark | undefined} */ mark) => mark && goToMark(mark);
  const failures = marks.filter((mark) => mark.kind === "failure");
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ArrowLeft: () => goTo(frame - stride), ArrowRight: () => goTo(frame + stride), Home: () => goTo(0), End: () => goTo(frames),
    " ": () => setPlaying(state.playingSince === null), c: () => toggle("colliders"), b: () => toggle("boxes"), t: switchTheme,
    j: () => visit(marks.find((mark) => mark.frame > frame)), k: () => visit(marks.findLast((mark) => mark.frame < frame)),
    f: () => visit(failures.find((mark) => mark.frame > frame || (mark.frame === frame && mark.actions_begun > state.at[1])) ?? failures[0]),
    e: () => expressionInput.select(), "/": () => ownerFilter.select(), p: () => byId("screen").focus(),
    ...(target === byId("screen") && pickingKeys(stride)),
  };
  if (actions[key]) {
    event.preventDefault();
    actions[key]();
  }
}

function addControls() {
  byId("play").onclick = () => setPlaying(state.playingSince === null);
  byId("back").onclick = () => goTo(state.at[0] - 1);
  byId("on").onclick = () => goTo(state.at[0] + 1);
  for (const id of ["colliders", "boxes"]) byId(id).onclick = () => toggle(id);
  byId("plot").onclick = () => plot(expressionInput.value);
  byId("question").onsubmit = (event) => {
    event.preventDefault();
    why(expressionInput.value);
  };
  frameInput.onchange = () => goTo(frameInput.valueAsNumber);
  ownerFilter.oninput = showOwners;
  ownerList.onchange = () => {
    state.owner = ownerList.value;
    refresh();
  };
  runList.onchange = () => {
    location.hash = `${new URLSearchParams({ name: subject.name, run: runList.value })}`;
  };
  picture.onclick = ({ offsetX, offsetY }) => {
    const scale = picture.naturalWidth / picture.clientWidth;
    pickAt([Math.max(0, Math.floor(offsetX * scale)), Math.max(0, Math.floor(offsetY * scale))]);
  };
  document.onkeydown = onKey;
}

/** @param {Overview} overview */
function openTrace(overview) {
  const { frames, failures, runs } = overview;
  const failed = failures.map(({ frame, actions_begun, message }) => ({ frame, actions_begun, kind: "failure", text: message }));
  // Sorting keeps the order within a frame, so a failure follows its check.
  const marks = [...overview.marks, ...failed].sort((a, b) => a.frame - b.frame);
  state.overview = { ...overview, marks };
  Object.assign(byId("tally"), failed.length > 0 ? { textContent: count(failed.length, "failure"), className: "failed" } : { textContent: "passed", className: "passed" });
  runList.append(...runs.map((options, run) => make("option", { value: String(run), selected: run === subject.run }, options)));
  runList.hidden = runs.length < 2;
  byId("length").textContent = `of ${frames}`;
  byId("timeline").append(...lanesOf(marks, frames), make("div", { className: "playhead" }));
  frameInput.max = byId("timeline").ariaValueMax = String(frames);
  scrubWith(byId("timeline"), frames, goTo);
  addControls();
  byId("trace").hidden = false;
  byId("timeline").focus();
  const [frame, actionsBegun = 0] = place.get("at")?.split(".").map(Number) ?? [];
  const failure = failed.find((mark) => frame === undefined || (mark.frame === frame && mark.actions_begun === actionsBegun));
  if (failure) goToMark(failure);
  else goTo(frame ?? 0, actionsBegun);
}

byId("name").textContent = subject.name;
document.title = `Trace of ${subject.name}`;
byId("theme").onclick = switchTheme;
window.onhashchange = () => location.reload();
askAbout("overview").then(openTrace, (error) => byId("tally").replaceChildren(make("pre", { className: "failed" }, messageOf(error))));
