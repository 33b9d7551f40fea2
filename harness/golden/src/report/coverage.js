// @ts-check
// What the tests reached: totals, the things that they missed, and each script with its counts.

/** @typedef {{line: number, code: string, branches: [way: string, count: number][]}} Choice */
/** @typedef {{path: string, text: string, lines: Record<string, number>, missed_lines: number[], choices: Choice[]}} FileCoverage */
/** @typedef {{kind: string, total: number, missed: string[]}} KindCoverage */
/** @typedef {{files: FileCoverage[], kinds: KindCoverage[]}} Coverage */

/** @type {(files: FileCoverage[]) => HTMLElement} */
const shareOfLines = (files) =>
  shareOf(files.flatMap((file) => file.missed_lines).length, files.flatMap((file) => Object.keys(file.lines)).length, "lines");

/** @type {(file: FileCoverage) => number[]} */
const branchCounts = (file) => file.choices.flatMap((choice) => choice.branches.map(([, count]) => count));

/** @type {(counts: number[]) => number} */
const zeroesIn = (counts) => counts.filter((count) => count === 0).length;

/** @type {(missed: number, total: number, noun: string) => HTMLElement} */
function shareOf(missed, total, noun) {
  const meter = make("meter", { max: Math.max(1, total), value: total - missed, ariaHidden: "true" });
  return make("span", { className: "share" }, meter, ` ${total - missed} of ${total} ${noun}`);
}

/**
 * A script's text, with how often each line ran and which branches were never taken.
 * @param {FileCoverage} file
 */
function annotatedSource(file) {
  const choicesByLine = Map.groupBy(file.choices, (choice) => choice.line);
  const missed = new Set(file.missed_lines);
  const rows = file.text.replace(/\r?\n$/, "").split(/\r?\n/).map((text, index) => {
    const count = /** @type {number | undefined} */ (file.lines[index + 1]);
    const untaken = (count ? choicesByLine.get(index + 1) ?? [] : []).flatMap(({ code, branches }) =>
      branches.filter(([, taken]) => taken === 0).map(([way]) => make("small", {}, `${code} was never ${way}`)));
    const state = count === undefined ? "" : count === 0 ? "unrun" : untaken.length > 0 || missed.has(index + 1) ? "partly-run" : "run";
    return make("tr", { className: state },
      make("th", { scope: "row" }, String(index + 1)),
      make("td", {}, count === undefined ? "" : `${count.toLocaleString("en")}×`),
      make("td", {}, make("code", {}, text), ...untaken));
  });
  return make("table", { className: "source" }, ...rows);
}

/** @param {FileCoverage} file */
function foldedFile(file) {
  const branches = branchCounts(file);
  const summary = make("summary", {}, make("b", {}, file.path),
    shareOfLines([file]), shareOf(zeroesIn(branches), branches.length, "branches"));
  const details = make("details", {}, summary);
  // A large project has too many lines to build them all at once.
  details.addEventListener("toggle", () => details.append(annotatedSource(file)), { once: true });
  details.dataset.words = file.path.toLowerCase();
  return details;
}

/** @param {KindCoverage} coverage */
function foldedKind({ kind, total, missed }) {
  const verdict = ["textures", "entities"].includes(kind) ? "never shown in a compared pixel" : "never reached";
  const list = missed.length > 0 ? `These were ${verdict}:\n${missed.join("\n")}` : "None was missed.";
  const details = make("details", {}, make("summary", {}, make("b", {}, kind), shareOf(missed.length, total, "")), make("pre", {}, list));
  details.dataset.words = [kind, ...missed].join("\n").toLowerCase();
  return details;
}

/**
 * The whole section, with the scripts that have the most lines unrun first.
 * @param {Coverage} coverage
 */
function coverageSection({ files, kinds }) {
  const branches = files.flatMap(branchCounts);
  const sorted = files.toSorted((a, b) => b.missed_lines.length - a.missed_lines.length);
  const totals = make("p", {}, shareOfLines(files), shareOf(zeroesIn(branches), branches.length, "branches"));
  return make("section", { id: "coverage" }, make("h2", {}, "Coverage"), totals, ...sorted.map(foldedFile), ...kinds.map(foldedKind));
}
