// @ts-check
// Building elements, and what every page has.

/**
 * Children are nodes or text, so nothing from a user's file is ever parsed as HTML. A child that is
 * `false`, `null` or `undefined` is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string | false | null | undefined)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== false && child !== null && child !== undefined));
  return element;
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
const shape = (tag, attributes, ...children) => {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, String(value)));
  element.append(...children);
  return element;
};

/** @type {(label: string, onclick: () => void) => HTMLButtonElement} */
const button = (label, onclick) => make("button", { type: "button", onclick }, label);

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(number: number, noun: string) => string} */
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
}

/**
 * Asks `gullin review` for something. A refusal is thrown, with its reason as the message.
 * @param {string} token
 * @param {string} path
 * @param {object} question
 * @returns {Promise<any>}
 */
async function ask(token, path, question) {
  const request = { method: "POST", headers: { "X-Gullin-Token": token }, body: JSON.stringify(question) };
  const response = await fetch(path, request).catch(() => null);
  if (!response) throw new Error("`gullin review` is no longer running");
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @type {(error: unknown) => string} */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));
