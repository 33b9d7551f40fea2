// @ts-check
// One failure: its explanation, its pictures, what led up to it, and its buttons.

class Card {
  /** Pictures are decoded only once their card comes near the window. */
  static watcher = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) target.dispatchEvent(new Event("near"));
  }, { rootMargin: "1000px" });

  /**
   * @param {Trial} trial
   * @param {Failure} failure
   */
  constructor(trial, failure) {
    const { message, details, explanation: { reasons }, changes = [], pictures, proposal } = failure;
    this.trial = trial;
    this.failure = failure;
    this.causes = causesOf(failure);
    /** @type {Viewer | null} */
    this.viewer = null;
    this.status = make("span", { role: "status" });
    // A button that is about to be disabled would drop the focus, so the card takes it.
    const action = (/** @type {string} */ label, /** @type {() => void} */ act) => button(label, () => {
      this.element.focus({ preventScroll: true });
      act();
    });
    this.buttons = {
      accept: action("Accept", () => decide([this], "accept")),
      reject: action("Reject", () => decide([this], "reject")),
      undo: action("Undo", () => decide([this], "undo")),
    };
    const isServed = data.token !== null;
    const facts = [isEarlier(trial) && "From an earlier run", message, pictures.similarity !== null && `similarity ${pictures.similarity.toFixed(5)}`, trial.adapter];
    this.pictures = make("div", { className: "pictures" });
    this.element = make("article", { tabIndex: 0, ariaLabel: `${trial.name}: ${message}` },
      make("div", { className: "row" }, make("h3", { className: "grow" }, trial.name), proposal && this.status,
        ...(isServed && proposal ? Object.values(this.buttons) : []),
        isServed && trial.owner === "scenario" && action("Run again", () => rerun(this)), traceLink(trial, failure.lead_up)),
      make("p", { className: "quiet" }, facts.filter(Boolean).join(" · ")),
      reasons.length > 0 && make("ol", {}, ...reasons.map((reason) => make("li", {}, reason.line))),
      this.causes.length > 1 && make("p", { className: "mixed" }, `It has ${this.causes.length} causes: ${this.causes.slice(0, 4).join("; ")}`),
      this.pictures,
      make("details", { open: !("actual" in pictures.files) || reasons.length === 0 }, make("summary", {}, "Details"), make("pre", {}, details)));
    const named = changes.flatMap(({ cause, line, files }) => [cause, line, ...files]);
    this.element.dataset.words = [trial.name, details, ...this.causes, ...named].join("\n").toLowerCase();
    for (const event of ["near", "focusin"]) this.element.addEventListener(event, () => this.showPictures());
    Card.watcher.observe(this.element);
    if (proposal) this.settle(proposal.standing);
  }

  /** @param {Verdict} verdict */
  allows(verdict) {
    const allowed = { accept: ["open", "rejected"], reject: ["open"], undo: ["accepted", "rejected"] };
    return allowed[verdict].includes(this.failure.proposal?.standing ?? "");
  }

  /** @param {Proposal["standing"]} standing */
  settle(standing) {
    if (this.failure.proposal) this.failure.proposal.standing = standing;
    this.say({ open: "", blocked: "other checks failed", accepted: "accepted", rejected: "rejected" }[standing], standing);
    this.buttons.accept.disabled = !this.allows("accept");
    this.buttons.reject.disabled = !this.allows("reject");
    this.buttons.undo.hidden = !this.allows("undo");
  }

  /** @type {(text: string, className: string) => void} */
  say(textContent, className) {
    Object.assign(this.status, { textContent, className });
    if (!this.status.isConnected) this.element.querySelector("h3")?.after(this.status);
  }

  /** @param {string} text */
  complain(text) {
    this.say(text, "failed");
  }

  /**
   * A small image of one of its roles, or else of its last frame, if there is one.
   * @param {string} role
   */
  thumbnail(role) {
    const { files, filmstrip } = this.failure.pictures;
    const file = files[role] ?? (role === "actual" ? filmstrip.at(-1)?.file : undefined);
    const alt = `${this.trial.name}, ${roleName(role, this.failure)}`;
    return file !== undefined && file in data.images ? make("img", { src: sourceOf(file), alt, loading: "lazy", className: "thumbnail" }) : null;
  }

  /** Opens its group, scrolls to it, and gives it the focus. */
  visit() {
    const group = this.element.closest("details");
    if (group) group.open = true;
    this.element.focus({ preventScroll: true });
    this.element.scrollIntoView();
  }

  showPictures() {
    if (this.pictures.dataset.shown) return;
    this.pictures.dataset.shown = "true";
    const { explanation: { reasons }, pictures, lead_up: leadUp } = this.failure;
    const rank = (/** @type {string} */ role) => ["expected", "actual", "diff"].indexOf(role);
    const all = Object.entries(pictures.files).sort(([a], [b]) => rank(a) - rank(b));
    const shown = all.filter(([, file]) => file in data.images).map(([role, file]) => ({ role: roleName(role, this.failure), source: sourceOf(file) }));
    const isWhole = shown.length === all.length;
    if (shown.length > 0) this.viewer = new Viewer(shown, reasons.flatMap((reason) => reason.outlines), isWhole ? pictures.focus : null);
    this.pictures.append(...[
      this.viewer?.element,
      !isWhole && make("p", { className: "quiet" }, "Some images are only in the captures folder."),
      filmstripOf(pictures, leadUp, shown.length === 0),
      leadUp && happeningsOf(leadUp),
    ].filter((part) => !!part));
  }
}

/**
 * The frames before a failure, with the failing one first, each with the values that the check read.
 * Choosing one shows it at full size.
 * @param {Pictures} pictures
 * @param {LeadUp | undefined} leadUp
 * @param {boolean} startsLarge
 */
function filmstripOf({ filmstrip }, leadUp, startsLarge) {
  const stills = filmstrip.filter(({ file }) => file in data.images).toReversed();
  if (stills.length === 0) return null;
  const large = make("figure", { className: "enlarged", hidden: true });
  const buttons = stills.map(({ frame, file }, at) => {
    const values = (leadUp?.values ?? []).map(([expression, byFrame]) => [expression, new Map(byFrame).get(frame) ?? ""]);
    const title = at === 0 && frame === leadUp?.frame ? `frame ${frame}, which failed` : `frame ${frame}`;
    const choice = make("button", { type: "button", ariaPressed: "false" }, make("img", { src: sourceOf(file), alt: `frame ${frame}` }),
      make("span", {}, title), ...values.map(([expression, value]) => make("code", { title: expression }, value)));
    choice.onclick = () => {
      large.hidden = choice.ariaPressed === "true";
      buttons.forEach((other) => (other.ariaPressed = String(other === choice && !large.hidden)));
      const lines = values.map(([expression, value]) => make("code", {}, `${expression} is ${value}`));
      large.replaceChildren(make("figcaption", {}, title, ...lines), make("img", { src: sourceOf(file), alt: title }));
    };
    return choice;
  });
  if (startsLarge) buttons[0].click();
  return make("div", {}, large, make("div", { className: "filmstrip" }, ...buttons));
}

/** @param {LeadUp} leadUp */
function happeningsOf({ happenings }) {
  const rows = happenings.map(([frame, kind, text]) => make("tr", {}, make("th", { scope: "row" }, String(frame)), make("td", {}, kind), make("td", {}, make("code", {}, text))));
  return rows.length > 0 && make("details", {}, make("summary", {}, "Steps, input and output before it, by frame"), make("table", { className: "source" }, ...rows));
}
