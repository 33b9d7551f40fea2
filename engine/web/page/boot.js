// Shows the loading screen, starts the game, and says why if it cannot run.
//
// This is a plain script, because a browser refuses modules in a page that was opened as a file.

(() => {
  /** @param {string} id */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const cover = element("cover");
  const progress = /** @type {HTMLProgressElement} */ (element("progress"));
  const settings = document.body.dataset;
  let hasStopped = false;

  /**
   * Covers the game for good, with the first reason that is given.
   * @param {string} message
   * @param {string} detail
   */
  function stop(message, detail) {
    if (!hasStopped) {
      hasStopped = true;
      element("message").textContent = message;
      element("detail").textContent = detail;
      element("stage").inert = progress.hidden = true;
      cover.hidden = element("again").hidden = false;
      document.exitPointerLock?.();
    }
  }

  /**
   * An error that has a `cause` has a message that is meant for players.
   * @param {unknown} error
   */
  function fail(error) {
    /** @param {unknown} value */
    const words = (value) => (value instanceof Error ? value.message : String(value));
    if (error instanceof Error && error.cause !== undefined) {
      stop(error.message, words(error.cause));
    } else {
      stop("The game has stopped because of an error.", words(error));
    }
    dispatchEvent(new CustomEvent("sindri:failed", { detail: words(error) }));
  }

  const background = settings.background ?? "#000000";
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(background.slice(at, at + 2), 16));
  cover.style.background = background;
  cover.classList.toggle("light", 0.3 * red + 0.59 * green + 0.11 * blue > 140);
  if (settings.image) {
    cover.prepend(Object.assign(new Image(), { src: settings.image, alt: "" }));
  }
  element("again").addEventListener("click", () => location.reload());

  /** @returns {Promise<void>} */
  async function start() {
    if (location.protocol === "file:") {
      const cause = "To try it, run `python3 -m http.server` in its folder, and open http://localhost:8000.";
      throw new Error("This game must be opened from a web server, and not as a file.", { cause });
    }
    if (typeof WebAssembly !== "object") {
      throw new Error("This browser cannot run the game.", { cause: "It needs WebAssembly." });
    }
    const { play } = await import("./game.js").catch((cause) => {
      throw new Error("The game's files could not be loaded.", { cause });
    });
    await play({
      splashEnded: new Promise((resolve) => setTimeout(resolve, Number(settings.seconds) * 1000)),
      showProgress: (share) => (progress.value = share),
      showGame: () => {
        cover.hidden = !hasStopped;
        dispatchEvent(new Event("sindri:ready"));
      },
    });
    stop("The game has ended.", "");
  }

  start().catch(fail);
})();
