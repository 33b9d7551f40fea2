// Runs the WebAssembly build of the scenario runner.

import initialise, { work } from "./tests.js";

const settings = new URLSearchParams(location.search);

/**
 * Sends a message to the server, and waits for the answer. The engine reads files in the middle of a
 * step, so this has to block, which only a worker may do.
 * @param {Uint8Array} message
 * @returns {Uint8Array}
 */
function exchange(message) {
  const request = new XMLHttpRequest();
  request.open("POST", `message/${settings.get("number")}`, false);
  request.responseType = "arraybuffer";
  request.send(message.slice());
  return new Uint8Array(request.response);
}

Object.assign(globalThis, { exchange });
addEventListener("unhandledrejection", (event) => postMessage(String(event.reason)));
initialise().then(() => work(String(settings.get("backend"))));
