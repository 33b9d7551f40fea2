// The canvas: its size, its graphics device, and full screen.

/** @import { Player } from "./player.js" */

/** Every device takes a texture of this size, so a larger page is drawn smaller and stretched. */
export const LONGEST_SIDE = 4096;

/** The backends that this browser may have, in the order that they are tried. */
export const BACKENDS = "gpu" in navigator ? ["webgpu", "webgl2"] : ["webgl2"];

/** A device that is lost this many times in a minute is given up. */
const MOST_LOSSES = 3;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Makes a canvas for something to draw on, with the first backend that works.
 * @param {Pick<Player, "attach">} drawing
 * @param {string[]} backends
 * @returns {Promise<HTMLCanvasElement>}
 */
export async function attachCanvas(drawing, backends) {
  const causes = [];
  for (const backend of backends) {
    const canvas = document.createElement("canvas");
    try {
      await drawing.attach(canvas, backend);
    } catch (error) {
      causes.push(error instanceof Error ? error.message : String(error));
      continue;
    }
    canvas.dataset.backend = backend;
    canvas.ariaHidden = "true";
    return canvas;
  }
  const message = "This browser cannot draw the game. It needs WebGPU or WebGL2, so update it, or turn on its graphics acceleration.";
  throw new Error(message, { cause: causes.join("\n") });
}

export class Stage {
  /** How many of the canvas's pixels make one CSS pixel. */
  ratio = 1;
  width = 1;
  height = 1;
  /** The page's size, density and safe area when the game was last told of them. */
  #told = "";
  #backends = BACKENDS;
  /** @type {number[]} When the device was lost. */
  #losses = [];
  /** @type {HTMLCanvasElement | undefined} */
  #canvas;
  #noticeTimer = 0;
  /** What holds the canvas, and gets its events. It outlasts any one canvas. */
  surface = document.createElement("div");

  constructor() {
    element("stage").prepend(this.surface);
    this.#takeSize();
    const button = element("full-screen");
    const isOffered = document.fullscreenEnabled && document.body.dataset.fullScreenButton === "true";
    const show = () => (button.hidden = !isOffered || document.fullscreenElement !== null);
    show();
    document.addEventListener("fullscreenchange", show);
    button.addEventListener("click", () => {
      // Space and Enter are the game's from here on.
      button.blur();
      document.documentElement.requestFullscreen().catch(console.warn);
    });
  }

  /**
   * Gives the player a new canvas.
   * @param {Player} player
   */
  async attach(player) {
    this.#canvas = await attachCanvas(player, this.#backends);
    this.surface.replaceChildren(this.#canvas);
  }

  /**
   * Draws a frame. If the device has been lost, it opens another.
   * @param {Player} player
   */
  async draw(player) {
    const canvas = this.#canvas;
    try {
      await player.draw();
      // WebGL2 reports no error for a lost context, and only stops drawing.
      if (canvas === this.#canvas && canvas?.dataset.backend === "webgl2" && canvas.getContext("webgl2")?.isContextLost()) {
        throw new Error("The WebGL2 context was lost.");
      }
    } catch (cause) {
      const now = performance.now();
      this.#canvas = undefined;
      this.#losses = [...this.#losses.filter((then) => now - then < 60_000), now];
      if (this.#losses.length >= MOST_LOSSES) {
        this.#backends = this.#backends.filter((backend) => backend !== canvas?.dataset.backend);
        this.#losses = [];
      }
      if (this.#backends.length === 0) {
        throw new Error("The graphics device keeps failing.", { cause });
      }
      console.warn(cause);
      await this.attach(player);
    }
  }

  /**
   * Tells the game of the page's size and safe area, if they have changed.
   * @param {Player} player
   */
  measure(player) {
    const style = getComputedStyle(element("safe-area"));
    const now = `${innerWidth} ${innerHeight} ${devicePixelRatio} ${style.padding}`;
    if (now !== this.#told) {
      this.#told = now;
      this.#takeSize();
      const sides = [style.paddingTop, style.paddingRight, style.paddingBottom, style.paddingLeft];
      const insets = Uint32Array.from(sides, (side) => Math.round(parseFloat(side) * this.ratio));
      player.resize(this.width, this.height, this.ratio, insets);
    }
  }

  /**
   * Shows a line over the game for a few seconds.
   * @param {string} message
   */
  notify(message) {
    element("notice").textContent = message;
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = setTimeout(() => (element("notice").textContent = ""), 6000);
  }

  #takeSize() {
    const { width, height } = element("stage").getBoundingClientRect();
    this.ratio = Math.min(devicePixelRatio, LONGEST_SIDE / Math.max(width, height, 1));
    this.width = Math.max(1, Math.round(width * this.ratio));
    this.height = Math.max(1, Math.round(height * this.ratio));
  }
}
