// @ts-check
// The causes of all the failures at a glance, and accepting everything that one of them explains.

const MOST_THUMBNAILS = 4;
/** With more failures than this, every group starts folded. */
const MOST_FAILURES_UNFOLDED = 12;

/**
 * The causes that have been accepted as a whole. A golden with several is accepted with the last of them.
 * @type {Set<string>}
 */
const acceptedCauses = new Set();

class Cause {
  /**
   * @param {string} name
   * @param {Card[]} cards Every failure that it has a part in.
   * @param {Card[]} own Those of them that are shown in its group.
   */
  constructor(name, cards, own) {
    this.name = name;
    this.cards = cards;
    this.tally = make("span", { className: "quiet" });
    this.accept = button("", () => this.confirm());
    const others = cards.filter((card) => !own.includes(card));
    const links = others.map((card) => {
      const link = make("li", {}, button(card.trial.name, () => card.visit()), make("small", {}, ` is shown under ${card.causes[0]}`));
      link.dataset.words = card.element.dataset.words;
      return link;
    });
    this.group = make("details", { className: "group" },
      make("summary", {}, make("h2", {}, name, " ", make("small", {}, failuresCounted(cards.length)))),
      ...own.map((card) => card.element), links.length > 0 && make("ul", { className: "elsewhere" }, ...links));
    const title = button(name, () => {
      this.group.open = true;
      (cards.find((card) => own.includes(card) && !card.element.hidden) ?? cards[0]).visit();
    });
    const line = cards[0].failure.changes?.find(({ group }) => group === name)?.line ?? cards[0].failure.message;
    const plainestFirst = cards.toSorted((a, b) => a.causes.length - b.causes.length);
    const thumbnails = plainestFirst.flatMap((card, at) => (at < MOST_THUMBNAILS * 4 ? card.thumbnail("actual") ?? [] : [])).slice(0, MOST_THUMBNAILS);
    this.row = make("li", {}, make("div", { className: "about" }, title, this.tally, make("small", {}, line)),
      make("div", { className: "thumbnails" }, ...thumbnails), this.accept);
    this.row.dataset.words = cards.map((card) => card.element.dataset.words).join("\n");
  }

  /** The open goldens that it explains, by itself or with causes that have been accepted. */
  explained() {
    const isKnown = (/** @type {Change} */ { group, cause, files }) =>
      (group === this.name || acceptedCauses.has(group)) && (cause !== "" || files.length > 0);
    return this.cards.filter((card) => card.failure.proposal?.standing === "open" && card.failure.changes?.every(isKnown));
  }

  update() {
    const standing = (/** @type {string} */ wanted) => this.cards.filter((card) => card.failure.proposal?.standing === wanted).length;
    const mixed = this.cards.filter((card) => card.causes.length > 1).length;
    const parts = /** @type {[number, string][]} */ ([[mixed, "with another cause too"], [standing("accepted"), "accepted"], [standing("rejected"), "rejected"], [standing("blocked"), "blocked by other checks"]]);
    this.tally.textContent = [failuresCounted(this.cards.length), ...parts.filter(([number]) => number > 0).map((part) => part.join(" "))].join(" · ");
    if (standing("accepted") === 0) acceptedCauses.delete(this.name);
    const explained = this.explained().length;
    const hadFocus = document.activeElement === this.accept;
    Object.assign(this.accept, { textContent: `Accept ${explained}…`, hidden: data.token === null || explained === 0, ariaLabel: `Accept ${count(explained, "golden")} of ${this.name}` });
    if (hadFocus && this.accept.hidden) this.row.querySelector("button")?.focus();
  }

  /** Shows the goldens that would be accepted, and asks. */
  confirm() {
    const cards = this.explained();
    const figures = cards.map((card) => make("figure", {},
      make("div", { className: "pair" }, card.thumbnail("expected"), "actual" in card.failure.pictures.files && card.thumbnail("actual")),
      make("figcaption", {}, make("b", {}, card.failure.proposal?.golden ?? ""), ...(card.failure.changes ?? []).slice(0, 4).map(({ line }) => make("span", {}, line)))));
    const accept = button(`Accept ${count(cards.length, "golden")}`, () => {
      dialog.close();
      acceptedCauses.add(this.name);
      decide(cards, "accept");
    });
    const dialog = make("dialog", { ariaLabel: `Accept what ${this.name} explains`, onclose: () => dialog.remove() },
      make("div", { className: "row" }, make("h3", { className: "grow" }, this.name, " ", make("small", {}, "before and after")), accept, button("Cancel", () => dialog.close())),
      make("div", { className: "grid", tabIndex: 0 }, ...figures));
    document.body.append(dialog);
    dialog.showModal();
  }
}

/**
 * Fills the page with the failures, under their causes, with the commonest first.
 * @returns {{cards: Card[], causes: Cause[]}}
 */
function showFailures() {
  const all = data.trials.flatMap((trial) => trial.failures.map((failure) => new Card(trial, failure)));
  const byCause = Map.groupBy(all.flatMap((card) => card.causes.map((name) => ({ name, card }))), ({ name }) => name);
  const sorted = [...byCause].map(([name, members]) => ({ name, cards: members.map(({ card }) => card) })).sort((a, b) => b.cards.length - a.cards.length);
  const own = Map.groupBy(all, (card) => card.causes[0]);
  const causes = sorted.map(({ name, cards }) => new Cause(name, cards, own.get(name) ?? []));
  for (const { row, group } of causes) {
    group.open = all.length <= MOST_FAILURES_UNFOLDED;
    byId("causes").append(row);
    byId("failures").append(make("section", {}, group));
  }
  byId("overview").hidden = all.length === 0;
  return { cards: sorted.flatMap(({ name }) => own.get(name) ?? []), causes };
}
