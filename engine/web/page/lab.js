// The Particle Lab's page: its buttons, and the loop that runs the emitter.

import { fillForm, linear, make } from "./lab-form.js";
import initialise, { Lab } from "./player.js";
import { BACKENDS, LONGEST_SIDE, attachCanvas } from "./stage.js";

/** @import { Emitter, Field } from "./lab-form.js" */

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} name */
const fetchFile = (name) => fetch(new URL(name, import.meta.url));

/** @param {unknown} error */
function report(error) {
  input("message").textContent = error instanceof Error ? error.message : String(error);
}

/**
 * Does something that the lab may refuse, and shows why if it does.
 * @param {() => void} change
 * @returns {boolean} Whether it was done.
 */
function attempt(change) {
  try {
    change();
    report("");
    return true;
  } catch (error) {
    report(error);
    return false;
  }
}

/**
 * Connects the form, the presets and the JSON to the emitter.
 * @param {Lab} lab
 * @param {{ key: string, fields: Field[], presets: Record<string, Emitter> }} description
 * @returns {void}
 */
function offerEmitter(lab, { key, fields, presets }) {
  /** @returns {Emitter} */
  const current = () => JSON.parse(lab.emitter());
  const text = () => `${JSON.stringify({ [key]: current() }, null, 2)}\n`;
  /** @param {Emitter} emitter */
  const set = (emitter) => {
    attempt(() => lab.setEmitter(JSON.stringify(emitter)));
    input("json").value = text();
  };
  const refill = () => fillForm(input("fields"), fields, current(), set);
  for (const [textContent, preset] of Object.entries(presets)) {
    const onclick = () => {
      set({ ...preset, texture: current().texture });
      lab.clear();
      refill();
    };
    input("presets").append(make("button", { textContent, onclick }));
  }
  input("fields").onsubmit = (event) => event.preventDefault();
  input("json").oninput = () => attempt(() => lab.setEmitter(input("json").value)) && refill();
  input("copy").onclick = () => {
    input("json").value = text();
    input("json").select();
    // A page that is not secure has no clipboard, and the text is then left selected.
    navigator.clipboard?.writeText(text()).catch(report);
  };
  input("download").onclick = () => {
    make("a", { href: `data:application/json,${encodeURIComponent(text())}`, download: "particles.json" }).click();
  };
  set(current());
  refill();
}

/**
 * Connects what changes only the preview.
 * @param {Lab} lab
 * @returns {void}
 */
function offerView(lab) {
  input("background").oninput = input("height").oninput = () => {
    const [red, green, blue] = linear(input("background").value);
    attempt(() => lab.setView(red, green, blue, input("height").valueAsNumber));
  };
  /** @param {File | undefined} file */
  const show = async (file) => {
    const bytes = file && new Uint8Array(await file.arrayBuffer());
    attempt(() => lab.setPicture(file?.name ?? "", bytes));
  };
  input("picture").onchange = () => show(input("picture").files?.[0]).catch(report);
  input("circles").onclick = () => {
    input("picture").value = "";
    return show(undefined);
  };
  input("preview").ondragover = (event) => event.preventDefault();
  input("preview").ondrop = (event) => {
    event.preventDefault();
    show(event.dataTransfer?.files[0]).catch(report);
  };
  input("burst").onclick = () => lab.burst();
  input("hold").onclick = () => (input("hold").ariaPressed = String(input("hold").ariaPressed !== "true"));
}

/** @returns {Promise<void>} */
async function run() {
  await initialise({ module_or_path: new Uint8Array(await (await fetchFile("player_bg.wasm")).arrayBuffer()) });
  const lab = new Lab();
  input("preview").append(await attachCanvas(lab, BACKENDS));
  offerView(lab);
  offerEmitter(lab, await (await fetchFile("lab.json")).json());
  for (let before = performance.now(); ; ) {
    const now = await new Promise(requestAnimationFrame);
    input("count").textContent = `${lab.advance(input("hold").ariaPressed === "true" ? 0 : now - before)} flecks`;
    before = now;
    const { width, height } = input("preview").getBoundingClientRect();
    const ratio = Math.min(devicePixelRatio, LONGEST_SIDE / Math.max(width, height, 1));
    await lab.draw(Math.max(1, width * ratio), Math.max(1, height * ratio));
  }
}

run().catch(report);
