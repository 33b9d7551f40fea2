// What the game keeps on the player's own machine: its save, and bug reports.

/** A game's save, in localStorage. */
export class Saves {
  /** @type {string} */
  #key;
  /** @type {(message: string) => void} */
  #notify;
  #hasFailed = false;

  /**
   * @param {string} name The game's.
   * @param {(message: string) => void} notify
   */
  constructor(name, notify) {
    [this.#key, this.#notify] = [`gullin/${name}.save`, notify];
  }

  /** @returns {string | undefined} */
  read() {
    try {
      return localStorage.getItem(this.#key) ?? undefined;
    } catch {
      // Storage is blocked, so the game starts afresh. The first write will say so.
      return undefined;
    }
  }

  /** @param {string} text */
  write(text) {
    try {
      localStorage.setItem(this.#key, text);
    } catch (error) {
      if (!this.#hasFailed) {
        this.#hasFailed = true;
        this.#notify("Your progress cannot be saved, because this browser's storage is blocked or full.");
      }
      throw error;
    }
  }

  /** Moves a damaged save to a key that no write will reach. */
  setAside() {
    const damaged = localStorage.getItem(this.#key);
    if (damaged !== null) {
      let key = `${this.#key}.damaged`;
      for (let count = 2; localStorage.getItem(key) !== null; count++) {
        key = `${this.#key}.damaged-${count}`;
      }
      localStorage.setItem(key, damaged);
      localStorage.removeItem(this.#key);
    }
  }
}

/**
 * Has the browser save a bug report among its downloads.
 * @param {string} name The game's.
 * @param {string} text
 * @returns {string} The file's name.
 */
export function saveReport(name, text) {
  const link = document.createElement("a");
  link.download = `${name}-report-${Date.now()}.scenario.toml`;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return link.download;
}
