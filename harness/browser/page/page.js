// Keeps the workers that run scenarios going.

const settings = new URLSearchParams(location.search);

/**
 * Starts a worker. If it crashes, the server is told why, and another takes its place.
 * @param {number} number
 */
function start(number) {
  const worker = new Worker(`worker.js?number=${number}&backend=${settings.get("backend")}`, { type: "module" });
  /** @param {string} cause */
  const replace = async (cause) => {
    worker.terminate();
    try {
      await fetch(`crashed/${number}`, { method: "POST", body: cause });
      start(number);
    } catch {
      // The server has gone, so the browser should too.
      close();
    }
  };
  worker.onmessage = (event) => replace(String(event.data));
  worker.onerror = (event) => replace(event.message ?? "its script could not be loaded");
}

for (let number = 0; number < Number(settings.get("workers")); number++) {
  start(number);
}

export {};
