// Fetches the player and the game's files.

import initialise, { Download } from "./player.js";

/** @typedef {{ content_root: string, assets: Record<string, { bytes: number }> }} Ledger */

/** A browser refuses requests once too many are waiting. */
const MOST_AT_ONCE = 12;

/**
 * Downloads everything that the game needs, and starts the WebAssembly module.
 * @param {(share: number) => void} showProgress
 * @returns {Promise<Download>}
 */
export async function download(showProgress) {
  // Every other file's path changes with its content, so only this one must not come from a cache.
  const text = await (await request("assets/sindri.manifest", "no-cache")).text();
  const ledger = /** @type {Ledger} */ (JSON.parse(text));
  const sizes = Object.values(ledger.assets).map((asset) => asset.bytes);
  const total = sizes.reduce((sum, size) => sum + size, Number(document.body.dataset.playerBytes));
  let received = 0;

  /** @param {string | URL} url */
  async function bytesOf(url) {
    const reader = (await request(url, "default")).body?.getReader();
    const chunks = [];
    for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
      chunks.push(read.value);
      received += read.value.length;
      showProgress(received / total);
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  }

  // The module is compiled from its bytes, since a plain server may not know its media type.
  const files = bytesOf(new URL("player_bg.wasm", import.meta.url))
    .then((module) => initialise({ module_or_path: module }))
    .then(() => new Download(text));
  const waiting = Object.keys(ledger.assets);
  /** @type {[string, Uint8Array][]} */
  const arrived = [];
  const fetchInTurn = async () => {
    for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) {
      const path = id.split("/").map(encodeURIComponent).join("/");
      arrived.push([id, await bytesOf(`assets/${ledger.content_root}/${path}`)]);
    }
  };
  const [game] = await Promise.all([files, ...Array.from({ length: MOST_AT_ONCE }, fetchInTurn)]);
  for (const [id, bytes] of arrived) {
    game.add(id, bytes);
  }
  return game;
}

/**
 * @param {string | URL} url
 * @param {RequestCache} cache
 * @returns {Promise<Response>}
 */
async function request(url, cache) {
  const response = await fetch(url, { cache });
  if (!response.ok) {
    throw new Error(`${response.url} gave status ${response.status}.`);
  }
  return response;
}
