// The mouse, fingers and pointer lock.

/** @import { Mirror } from "./mirror.js" */
/** @import { Player } from "./player.js" */
/** @import { Stage } from "./stage.js" */

/** The bit of `event.buttons` for the left, the middle and the right button. */
const BUTTON_BITS = [1, 4, 2];

/** The CSS pixels that a wheel scrolls by when it counts in lines. Three make one notch. */
const LINE = 40 / 3;

export class Pointer {
  /** @type {Player} */
  #player;
  /** @type {Stage} */
  #stage;
  /** The buttons that the game knows to be down. */
  #buttons = 0;
  /** Whether the game has asked for a lock that the browser has yet to give. */
  #wantsLock = false;

  /**
   * @param {Player} player
   * @param {Stage} stage
   * @param {Mirror} mirror
   */
  constructor(player, stage, mirror) {
    [this.#player, this.#stage] = [player, stage];
    const { surface } = stage;
    surface.addEventListener("pointerdown", (event) => {
      // A game inside another page has to take the keyboard.
      window.focus();
      if (!this.#isLocked()) {
        surface.setPointerCapture(event.pointerId);
      }
      this.#move(event);
      if (this.#wantsLock) {
        this.#lock();
      }
    });
    surface.addEventListener("pointermove", (event) => this.#move(event));
    surface.addEventListener("pointerup", (event) => {
      this.#end(event, false);
      // A phone opens its keyboard only for a focus that a tap has just caused.
      mirror.focusFieldAt(event.clientX * stage.ratio, event.clientY * stage.ratio);
    });
    surface.addEventListener("pointercancel", (event) => this.#end(event, true));
    surface.addEventListener("pointerleave", (event) => event.pointerType === "touch" || player.mouseLeft());
    surface.addEventListener("wheel", (event) => this.#scroll(event), { passive: false });
    // The first would open a menu, and the second would take the focus from a field.
    for (const type of ["contextmenu", "mousedown"]) {
      surface.addEventListener(type, (event) => event.preventDefault());
    }
    document.addEventListener("pointerlockchange", () => {
      this.#wantsLock = false;
      player.pointerLocked(this.#isLocked());
    });
    addEventListener("blur", () => {
      this.#buttons = 0;
      player.focusLost();
    });
  }

  /** Locks or frees the mouse if the game has asked. A browser may lock it only after a click. */
  followGame() {
    const wanted = this.#player.takePointerLockRequest();
    this.#wantsLock = wanted ?? this.#wantsLock;
    if (wanted === true) {
      this.#lock();
    } else if (wanted === false && this.#isLocked()) {
      document.exitPointerLock();
    }
  }

  #isLocked() {
    return document.pointerLockElement === this.#stage.surface;
  }

  #lock() {
    if (!this.#isLocked()) {
      // A refusal does not stop play, and the next click tries again.
      this.#stage.surface.requestPointerLock?.()?.catch(() => {});
    }
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { ratio } = this.#stage;
    const [x, y] = [event.clientX * ratio, event.clientY * ratio];
    if (event.pointerType === "touch") {
      this.#player.touchAt(event.pointerId, x, y);
      return;
    }
    if (!this.#isLocked()) {
      this.#player.mouseAt(x, y);
    } else if (event.movementX !== 0 || event.movementY !== 0) {
      this.#player.mouseBy(event.movementX * ratio, event.movementY * ratio);
    }
    // A second button that goes down or up comes as a move.
    BUTTON_BITS.forEach((bit, button) => {
      if ((event.buttons ^ this.#buttons) & bit) {
        this.#player.mouseButton(button, (event.buttons & bit) !== 0);
      }
    });
    this.#buttons = event.buttons;
  }

  /**
   * @param {PointerEvent} event
   * @param {boolean} isCancelled
   */
  #end(event, isCancelled) {
    if (event.pointerType === "touch") {
      this.#player.touchEnded(event.pointerId, isCancelled);
    } else {
      this.#move(event);
    }
  }

  /** @param {WheelEvent} event */
  #scroll(event) {
    // With Control, the wheel is the browser's zoom.
    if (!event.ctrlKey) {
      event.preventDefault();
      const scale = [1, LINE, innerHeight][event.deltaMode] * this.#stage.ratio;
      this.#player.wheel(event.deltaX * scale, event.deltaY * scale);
    }
  }
}
