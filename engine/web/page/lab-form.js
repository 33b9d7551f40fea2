// The Particle Lab's form, which is made from the engine's description of an emitter's fields.

/**
 * A field, as the exporter describes it in `lab.json`.
 * @typedef {object} Field
 * @property {string} name
 * @property {string} doc
 * @property {"number" | "whole" | "pair" | "flag" | "text" | "choice" | "colors"} kind
 * @property {string[]} choices
 * @property {unknown} default
 */

/** @typedef {Record<string, unknown>} Emitter */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Node[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * The linear channels of a colour input's value.
 * @param {string} hex
 * @returns {number[]}
 */
export function linear(hex) {
  const encoded = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);
  return encoded.map((c) => Number((c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4).toFixed(4)));
}

/**
 * @param {number[]} colour Linear channels.
 * @returns {string}
 */
function hexOf(colour) {
  const encoded = colour.slice(0, 3).map((c) => (c <= 0.0031308 ? c * 12.92 : 1.055 * Math.min(c, 1) ** (1 / 2.4) - 0.055));
  return `#${encoded.map((c) => Math.round(Math.max(c, 0) * 255).toString(16).padStart(2, "0")).join("")}`;
}

/**
 * @param {string} name
 * @param {number} value
 * @param {string} step
 * @param {(value: number) => void} set
 * @returns {HTMLInputElement}
 */
function numberInput(name, value, step, set) {
  const input = make("input", { type: "number", step, value: String(value), ariaLabel: name });
  input.addEventListener("input", () => Number.isFinite(input.valueAsNumber) && set(input.valueAsNumber));
  return input;
}

/**
 * A row for each colour that a fleck goes through, and a button that adds one.
 * @param {number[][]} colours
 * @param {(colours: number[][]) => void} set
 * @returns {HTMLElement}
 */
function colourStops(colours, set) {
  const list = make("div", { className: "stop" });
  /** @param {number[][]} others */
  const replace = (others) => {
    set(others);
    list.replaceWith(colourStops(others, set));
  };
  colours.forEach((colour, at) => {
    const name = `colour ${at + 1}`;
    const swatch = make("input", { type: "color", value: hexOf(colour), ariaLabel: name });
    swatch.addEventListener("input", () => {
      colour.splice(0, 3, ...linear(swatch.value));
      set(colours);
    });
    const alpha = numberInput(`alpha of ${name}`, colour[3] ?? 1, "0.1", (value) => {
      colour[3] = value;
      set(colours);
    });
    const onclick = () => replace(colours.toSpliced(at, 1));
    const remove = make("button", { type: "button", textContent: "×", ariaLabel: `Remove ${name}`, onclick });
    list.append(make("div", { className: "stop" }, swatch, alpha, remove));
  });
  const onclick = () => replace([...colours, [1, 1, 1, 0]]);
  list.append(make("button", { type: "button", textContent: "Add a colour", onclick }));
  return list;
}

/**
 * @param {Field} field
 * @param {unknown} value
 * @param {(value: unknown) => void} set
 * @returns {HTMLElement[]}
 */
function controls({ name, kind, choices }, value, set) {
  if (kind === "number" || kind === "whole") {
    return [numberInput(name, Number(value), kind === "whole" ? "1" : "any", set)];
  }
  if (kind === "pair") {
    const pair = /** @type {number[]} */ (value);
    return ["x", "y"].map((axis, at) =>
      numberInput(`${name} ${axis}`, pair[at], "any", (number) => {
        pair[at] = number;
        set(pair);
      }),
    );
  }
  if (kind === "colors") {
    return [colourStops(/** @type {number[][]} */ (value), set)];
  }
  if (kind === "flag") {
    const box = make("input", { type: "checkbox", checked: value === true, ariaLabel: name });
    box.addEventListener("input", () => set(box.checked));
    return [box];
  }
  const options = choices.map((choice) => new Option(choice));
  const input = kind === "choice" ? make("select", { ariaLabel: name }, ...options) : make("input", { ariaLabel: name });
  input.value = String(value);
  input.addEventListener("input", () => set(input.value));
  return [input];
}

/**
 * Fills a form with an emitter's values. A field that is not written shows its default.
 * @param {HTMLElement} form
 * @param {Field[]} fields
 * @param {Emitter} emitter
 * @param {(emitter: Emitter) => void} changed
 * @returns {void}
 */
export function fillForm(form, fields, emitter, changed) {
  const rows = fields.flatMap((field) => {
    const inputs = controls(field, structuredClone(emitter[field.name] ?? field.default), (value) => {
      emitter[field.name] = value;
      changed(emitter);
    });
    return [make("span", { textContent: field.name.replaceAll("_", " "), title: field.doc }), make("div", { title: field.doc }, ...inputs)];
  });
  form.replaceChildren(...rows);
}
