// Loads the game, and runs it a frame at a time.

import { download } from "./download.js";
import { listenToKeys } from "./keyboard.js";
import { Mirror } from "./mirror.js";
import { Player } from "./player.js";
import { Pointer } from "./pointer.js";
import { Sound } from "./sound.js";
import { Stage } from "./stage.js";
import { Saves, saveReport } from "./storage.js";

/**
 * @typedef {object} LoadingScreen
 * @property {Promise<unknown>} splashEnded
 * @property {(share: number) => void} showProgress
 * @property {() => void} showGame
 */

/**
 * Plays the game until it quits.
 * @param {LoadingScreen} screen
 * @returns {Promise<void>}
 */
export async function play(screen) {
  const sound = new Sound();
  const files = await download(screen.showProgress).catch((cause) => {
    throw new Error("The game's files could not be loaded.", { cause });
  });
  const name = files.fileStem();
  const stage = new Stage();
  /** @param {string} text */
  const report = (text) => stage.notify(`A bug report is saved as ${saveReport(name, text)}.`);
  const saves = new Saves(name, (message) => stage.notify(message));
  const player = new Player(files, saves, sound, report, stage.width, stage.height);
  await stage.attach(player);
  await screen.splashEnded;

  const mirror = new Mirror(player, stage);
  const pointer = new Pointer(player, stage, mirror);
  listenToKeys(player, mirror);
  // A hidden page may be closed without another word.
  document.addEventListener("visibilitychange", () => {
    sound.setHeld(document.hidden);
    player.writeSave();
  });
  addEventListener("pagehide", () => player.writeSave());

  /** @type {unknown[]} */
  const failures = [];
  // A panic while a frame is drawn never settles that frame's promise.
  addEventListener("error", (event) => {
    if (event.filename.startsWith(new URL(".", import.meta.url).href)) {
      failures.push(event.error);
    }
  });
  try {
    let [before, isShown] = [performance.now(), false];
    while (!player.hasEnded()) {
      const now = await new Promise(requestAnimationFrame);
      if (failures.length > 0) {
        throw failures[0];
      }
      stage.measure(player);
      readPads(player);
      const steps = player.advance(now - before);
      before = now;
      if (steps > 0) {
        stage.draw(player).catch((error) => failures.push(error));
        pointer.followGame();
        mirror.update(now);
        copy(player.takeCopiedText());
        if (!isShown) {
          isShown = true;
          screen.showGame();
        }
      }
    }
    player.writeSave();
  } finally {
    sound.stop();
  }
}

/** @param {Player} player */
function readPads(player) {
  let pads;
  try {
    pads = navigator.getGamepads();
  } catch {
    // A page that is not secure, or that is inside another, may be refused gamepads.
    return;
  }
  pads.forEach((pad, index) => {
    if (pad) {
      player.pad(index, Float32Array.from(pad.buttons, (button) => button.value), Float32Array.from(pad.axes));
    } else {
      player.noPad(index);
    }
  });
}

/** @param {string | undefined} text */
function copy(text) {
  if (text !== undefined) {
    navigator.clipboard?.writeText(text).catch(console.warn);
  }
}
