// @ts-check
// The results that the page was written with.

/** @typedef {{causes: string[], line: string, outlines: Rect[]}} Reason */
/** @typedef {{cause: string, line: string, files: string[], group: string}} Change */
/** @typedef {{golden: string, digest: string, standing: "open" | "blocked" | "accepted" | "rejected"}} Proposal */
/** @typedef {{files: Record<string, string>, similarity: number | null, focus: [number, number] | null, filmstrip: {frame: number, file: string}[]}} Pictures */
/** @typedef {{frame: number, actions_begun: number, run: number, happenings: [frame: number, kind: string, text: string][], values: [expression: string, [frame: number, value: string][]][]}} LeadUp */
/** @typedef {{message: string, details: string, explanation: {reasons: Reason[]}, changes?: Change[], lead_up?: LeadUp, pictures: Pictures, proposal: Proposal | null}} Failure */
/** @typedef {{name: string, owner: string, status: "failed" | "skipped" | "passed", started: number, skipped: string | null, adapter: string | null, failures: Failure[], warnings: string[], timeline?: Timeline}} Trial */

/** @type {{trials: Trial[], latest_runs: Record<string, number>, images: Record<string, string>, coverage: Coverage | null, token: string | null, since: string | null}} */
const data = JSON.parse(byId("data").textContent ?? "");

/** @type {(file: string) => string} */
const sourceOf = (file) => `data:image/png;base64,${data.images[file]}`;

/**
 * Whether the latest run left this test out. Its files may have changed since it ran.
 * @type {(trial: Trial) => boolean}
 */
const isEarlier = (trial) => trial.started < (data.latest_runs[trial.owner] ?? 0);

/** @type {(number: number) => string} */
const failuresCounted = (number) => count(number, data.since === null ? "failure" : "golden");

/**
 * What a picture's role is called on this page.
 * @type {(role: string, failure: Failure) => string}
 */
function roleName(role, { proposal }) {
  if (data.since !== null) return { expected: "before", actual: "after" }[role] ?? role;
  return role === "expected" && proposal ? "golden" : role;
}

/**
 * The causes that a failure is listed under, with its main one first.
 * @type {(failure: Failure) => string[]}
 */
function causesOf({ changes = [], explanation, proposal }) {
  const unknown = data.since !== null ? "New, removed or with no known cause" : proposal ? "Goldens with no known cause" : "Other failures";
  const named = changes.length > 0 ? changes.map(({ group }) => group || unknown) : [explanation.reasons[0]?.causes[0] ?? unknown];
  return [...new Set(named)];
}

/**
 * A link to a scenario's trace, if there is a server to replay it.
 * @type {(trial: Trial, moment?: LeadUp) => HTMLAnchorElement | null}
 */
function traceLink({ name, owner }, moment) {
  if (data.token === null || owner !== "scenario") return null;
  const place = new URLSearchParams({ name, run: String(moment?.run ?? 0) });
  if (moment) place.set("at", `${moment.frame}.${moment.actions_begun}`);
  return make("a", { href: `/trace?token=${data.token}#${place}`, target: "_blank", className: "trace", ariaLabel: `Trace of ${name}` }, "Trace");
}
