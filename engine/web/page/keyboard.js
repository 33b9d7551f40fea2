// Keys. What they type goes through a field of the mirror: see `typing.js`.

/** @import { Mirror } from "./mirror.js" */
/** @import { Player } from "./player.js" */

/** The keys that the game's own text field acts on, so that the browser's must not. */
const EDITING = /^(Arrow|Backspace|Delete|Home|End|Enter|NumpadEnter|Tab|Escape|F\d)/;

/**
 * @param {Player} player
 * @param {Mirror} mirror
 */
export function listenToKeys(player, mirror) {
  let lastCode = "";
  addEventListener("keydown", (event) => {
    const { code, target } = event;
    // Tab goes round the game's widgets, so Escape and then Tab is the way out of them.
    const leavesGame = code === "Tab" && lastCode === "Escape";
    const isForPage = leavesGame || (target instanceof HTMLButtonElement && /^(Space|Enter|Tab)$/.test(code));
    lastCode = event.key === "Shift" ? lastCode : code;
    if (event.isComposing || event.key === "Process" || isForPage) {
      return;
    }
    // On Windows, AltGr is Control and Alt together, and types letters.
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
    const isInField = target instanceof HTMLInputElement;
    // The browser pastes into the field, and the game is given the result as typed text.
    if (isInField && isShortcut && code === "KeyV") {
      return;
    }
    if (!event.repeat) {
      player.key(code, true);
    }
    // The game's field may have taken the focus a moment before the mirror's.
    if (!isInField && !isShortcut && [...event.key].length === 1) {
      player.text(event.key);
    }
    const isGames = isInField
      ? EDITING.test(code) || (isShortcut && /^Key[ACX]$/.test(code))
      : !isShortcut && !event.altKey && (code !== "Tab" || mirror.hasWidgets());
    if (isGames && player.usesKey(code)) {
      event.preventDefault();
    }
  });
  addEventListener("keyup", (event) => {
    player.key(event.code, false);
    // macOS reports no release of a key that was pressed with Command.
    if (event.key === "Meta") {
      player.focusLost();
    }
  });
}
