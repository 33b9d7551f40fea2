// Typing, composing and pasting.
//
// A real <input> stands for each of the game's fields, which is what gives input methods, on-screen
// keyboards and pasting. The game owns the text. Whatever the browser does to the <input> is passed
// on as backspaces and typed text, and the game's result is then copied back.

/** @import { Player } from "./player.js" */

/**
 * Makes an <input> that passes its edits to the game.
 * @param {Player} player
 * @returns {HTMLInputElement}
 */
export function createField(player) {
  const field = document.createElement("input");
  Object.assign(field, { autocomplete: "off", autocapitalize: "off", spellcheck: false });
  let before = { value: "", start: 0, end: 0 };
  const remember = () => {
    before = { value: field.value, start: field.selectionStart ?? 0, end: field.selectionEnd ?? 0 };
  };
  const passOn = () => {
    const { backspaces, typed } = editBetween(before, field.value, field.selectionEnd ?? 0);
    for (let count = 0; count < backspaces; count++) {
      player.key("Backspace", true);
      player.key("Backspace", false);
    }
    player.text(typed);
    remember();
  };
  field.addEventListener("compositionstart", () => {
    remember();
    field.classList.add("composing");
  });
  field.addEventListener("compositionend", () => {
    field.classList.remove("composing");
    passOn();
  });
  field.addEventListener("beforeinput", () => isComposing(field) || remember());
  field.addEventListener("input", () => isComposing(field) || passOn());
  return field;
}

/**
 * Gives a field the game's text and selection, unless a word is being composed in it.
 * @param {HTMLInputElement} field
 * @param {string} value
 * @param {number[]} selection Its two ends, in code points.
 */
export function showInField(field, value, selection) {
  if (!isComposing(field)) {
    const [anchor, caret] = selection.map((end) => [...value].slice(0, end).join("").length);
    field.value = value;
    field.setSelectionRange(Math.min(anchor, caret), Math.max(anchor, caret));
  }
}

/** @param {HTMLInputElement} field */
function isComposing(field) {
  return field.classList.contains("composing");
}

/**
 * What to press and type to make the same edit. An edit ends at the caret, and may have replaced
 * some characters before the selection, as a correction does.
 * @param {{ value: string, start: number, end: number }} before
 * @param {string} value
 * @param {number} caret
 * @returns {{ backspaces: number, typed: string }}
 */
function editBetween(before, value, caret) {
  /** @param {string} text */
  const characters = (text) => Array.from(new Intl.Segmenter().segment(text), (part) => part.segment);
  const [old, now] = [characters(before.value.slice(0, before.start)), characters(value.slice(0, caret))];
  let kept = 0;
  while (kept < old.length && old[kept] === now[kept]) {
    kept++;
  }
  const typed = now.slice(kept).join("");
  // Typing replaces a selection by itself. Anything else has to delete that first.
  const deletesSelection = before.end > before.start && (typed === "" || kept < old.length);
  return { backspaces: old.length - kept + Number(deletesSelection), typed };
}
