// An invisible element for each of the game's texts and widgets, for screen readers.

import { createField, showInField } from "./typing.js";

/** @import { Player } from "./player.js" */
/** @import { Stage } from "./stage.js" */

/**
 * What `Description` in `gullin-sim` holds.
 * @typedef {object} Description
 * @property {string} id
 * @property {"paragraph" | "button" | "checkbox" | "radio" | "slider" | "combobox" | "option" | "textbox"} role
 * @property {string} label
 * @property {number[]} area
 * @property {number[]} pixel
 * @property {boolean} is_disabled
 * @property {boolean} is_focused
 * @property {boolean} [is_checked]
 * @property {boolean} [is_open]
 * @property {boolean} [is_vertical]
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [now]
 * @property {string} [value]
 * @property {number[]} [selection]
 */

/** @typedef {{ element: HTMLElement, description: Description, json: string }} Reflection */

/** The milliseconds between updates while no widget is in use. */
const REST = 100;

export class Mirror {
  /** @type {Player} */
  #player;
  /** @type {Stage} */
  #stage;
  #root = /** @type {HTMLElement} */ (document.getElementById("mirror"));
  /** @type {Map<string, Reflection>} */
  #reflections = new Map();
  #json = "";
  #updatedAt = -Infinity;
  /** @type {HTMLElement | undefined} The element of the widget that has the game's focus. */
  #focused;

  /**
   * @param {Player} player
   * @param {Stage} stage
   */
  constructor(player, stage) {
    [this.#player, this.#stage] = [player, stage];
  }

  /** Whether the game shows any widget. If not, Tab is left to the browser. */
  hasWidgets() {
    return [...this.#reflections.values()].some(({ description }) => description.role !== "paragraph");
  }

  /**
   * Focuses the field at a pixel of the canvas, if there is one.
   * @param {number} x
   * @param {number} y
   */
  focusFieldAt(x, y) {
    for (const { element, description } of this.#reflections.values()) {
      const [left, top, width, height] = description.area;
      const isHit = x >= left && x < left + width && y >= top && y < top + height;
      if (isHit && description.role === "textbox" && !description.is_disabled) {
        element.focus({ preventScroll: true });
      }
    }
  }

  /**
   * Brings the elements up to date with the game.
   * @param {number} now In milliseconds.
   */
  update(now) {
    if (now - this.#updatedAt < REST && !this.#player.isUiBusy()) {
      return;
    }
    this.#updatedAt = now;
    const json = this.#player.describe();
    if (json === this.#json) {
      return;
    }
    this.#json = json;
    const descriptions = /** @type {Description[]} */ (JSON.parse(json));
    const old = this.#reflections;
    this.#reflections = new Map(descriptions.map((description) => {
      const key = `${description.role} ${description.id}`;
      return [key, this.#reflect(description, old.get(key))];
    }));
    for (const [key, { element }] of old) {
      if (!this.#reflections.has(key)) {
        element.remove();
      }
    }
    // Moving an element would take its focus, so one that is in its place is left there.
    let next = this.#root.firstElementChild;
    for (const { element } of this.#reflections.values()) {
      if (element === next) {
        next = next.nextElementSibling;
      } else {
        this.#root.insertBefore(element, next);
      }
    }
    this.#followFocus();
  }

  #followFocus() {
    const focused = [...this.#reflections.values()].find(({ description }) => description.is_focused)?.element;
    if (focused !== this.#focused) {
      // A game inside another page must not take the focus from it.
      if (focused && (window === top || document.hasFocus())) {
        focused.focus({ preventScroll: true });
      } else {
        this.#focused?.blur();
      }
      this.#focused = focused;
    }
  }

  /**
   * @param {Description} description
   * @param {Reflection | undefined} earlier
   * @returns {Reflection}
   */
  #reflect(description, earlier) {
    const reflection = earlier ?? this.#create(description);
    const json = JSON.stringify(description);
    if (json !== reflection.json) {
      Object.assign(reflection, { description, json });
      const [left, top, width, height] = description.area.map((pixels) => `${pixels / this.#stage.ratio}px`);
      Object.assign(reflection.element.style, { left, top, width, height });
      present(reflection.element, description);
    }
    return reflection;
  }

  /**
   * @param {Description} description
   * @returns {Reflection}
   */
  #create(description) {
    const { role } = description;
    const element = role === "textbox" ? createField(this.#player) : document.createElement("div");
    const reflection = { element, description, json: "" };
    element.role = role;
    if (role !== "paragraph") {
      // The game moves the focus itself when Tab is pressed.
      element.tabIndex = -1;
      // No real pointer reaches the mirror, so a click on it is a screen reader's.
      element.addEventListener("click", () => {
        const [x, y] = reflection.description.pixel;
        this.#player.mouseAt(x, y);
        this.#player.mouseButton(0, true);
        this.#player.mouseButton(0, false);
      });
    }
    return reflection;
  }
}

/**
 * Gives an element its words and its state.
 * @param {HTMLElement} element
 * @param {Description} description
 */
function present(element, description) {
  const { role, label, value = "" } = description;
  if (element instanceof HTMLInputElement) {
    showInField(element, value, description.selection ?? [0, 0]);
  } else {
    element.textContent = role === "combobox" ? value : label;
  }
  const attributes = {
    label: role === "paragraph" ? undefined : label,
    disabled: description.is_disabled || undefined,
    [role === "option" ? "selected" : "checked"]: description.is_checked,
    expanded: description.is_open,
    valuemin: description.min,
    valuemax: description.max,
    valuenow: description.now,
    orientation: description.is_vertical ? "vertical" : undefined,
  };
  for (const [name, state] of Object.entries(attributes)) {
    if (state === undefined) {
      element.removeAttribute(`aria-${name}`);
    } else {
      element.setAttribute(`aria-${name}`, String(state));
    }
  }
}
