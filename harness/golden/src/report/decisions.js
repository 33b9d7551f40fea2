// @ts-check
// Accepting, rejecting and undoing, and keeping the page in step with the server's results.

/** @typedef {"accept" | "reject" | "undo"} Verdict */

const MILLISECONDS_BETWEEN_LOOKS = 700;

const decisions = {
  /**
   * The cards that each decision was on, with the latest last.
   * @type {Card[][]}
   */
  made: [],
  /**
   * What the results were last known to be. It changes whenever a run or a decision does.
   * @type {string | null}
   */
  version: null,
  /** How many requests that change the results are under way, and how many have ever begun. */
  pending: 0,
  begun: 0,
  /** Called after each decision. */
  onChange: () => {},
};

/**
 * Makes one decision on some cards. Each shows what came of it.
 * @param {Card[]} cards
 * @param {Verdict} verdict
 */
async function decide(cards, verdict) {
  const open = cards.filter((card) => card.allows(verdict));
  if (data.token === null || open.length === 0) return;
  const goldens = open.map(({ trial, failure: { proposal } }) => ({ trial: trial.name, golden: proposal?.golden, digest: proposal?.digest }));
  decisions.pending += 1;
  decisions.begun += 1;
  try {
    /** @type {{version: string, answers: ({Ok: Proposal["standing"]} | {Err: string})[]}} */
    const { version, answers } = await ask(data.token, "/decide", { verdict, goldens });
    decisions.version = version;
    answers.forEach((answer, at) => ("Ok" in answer ? open[at].settle(answer.Ok) : open[at].complain(answer.Err)));
    const done = open.filter((_, at) => "Ok" in answers[at]);
    decisions.made = decisions.made.map((earlier) => earlier.filter((card) => !done.includes(card))).filter((left) => left.length > 0);
    if (verdict !== "undo" && done.length > 0) decisions.made.push(done);
    const refused = answers.flatMap((answer) => ("Err" in answer ? [answer.Err] : []));
    byId("notice").textContent = open.length > 1 && refused.length > 0 ? `${refused.length} of ${open.length} were left: ${refused[0]}` : "";
  } catch (error) {
    open.forEach((card) => card.complain(messageOf(error)));
    byId("notice").textContent = messageOf(error);
  }
  decisions.pending -= 1;
  decisions.onChange();
}

const undoLast = () => decide(decisions.made.at(-1) ?? [], "undo");

/**
 * Runs a scenario again. The page then follows, as it does any new result.
 * @param {Card} card
 */
async function rerun(card) {
  if (data.token === null || card.trial.owner !== "scenario") return;
  card.say("running", "quiet");
  await ask(data.token, "/rerun", { trial: card.trial.name }).catch((error) => card.complain(messageOf(error)));
}

/**
 * Reloads the page whenever there are new results, as there are under `gullin test --watch`.
 * @param {string} token
 * @param {() => void} beforeReload
 */
async function followResults(token, beforeReload) {
  for (;;) {
    const begun = decisions.begun;
    const version = await ask(token, "/version", {}).catch(() => null);
    // A decision of this page's own changes the version too, and its answer says to what.
    if (version !== null && decisions.pending === 0 && begun === decisions.begun) {
      decisions.version ??= version;
      if (version !== decisions.version && !document.querySelector("dialog[open]")) {
        beforeReload();
        return location.reload();
      }
    }
    await new Promise((wake) => setTimeout(wake, MILLISECONDS_BETWEEN_LOOKS));
  }
}
