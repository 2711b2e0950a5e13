// Fetches the page's parts, which lie beside it or inside it.

import { Refusal, say } from "./messages.js";
import { parts } from "./settings.js";

/**
 * A part's bytes. One that ends in .bin is inflated, which also checks that it is whole.
 * @param {string} name
 * @param {(bytes: number) => void} [arrived] is told the length of each piece
 * @returns {Promise<ArrayBuffer>}
 */
export async function fetchPart(name, arrived = () => {}) {
  try {
    const response = await fetch(parts[name].address);
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    const counter = new TransformStream({
      transform(piece, onward) {
        arrived(piece.length);
        onward.enqueue(piece);
      },
    });
    const body = response.body.pipeThrough(counter);
    const plain = name.endsWith(".bin") ? body.pipeThrough(new DecompressionStream("gzip")) : body;
    return await new Response(plain).arrayBuffer();
  } catch (cause) {
    const isBesideOnDisk = location.protocol === "file:" && parts[name]?.address.startsWith(name);
    throw new Refusal(isBesideOnDisk ? say("fromDisk") : say("notLoaded", name), { cause });
  }
}

/**
 * Fetches several at once.
 * @param {string[]} names
 * @param {(done: number) => void} progress is told how much has come, from 0 to 1
 */
export async function fetchParts(names, progress) {
  const total = names.reduce((sum, name) => sum + parts[name].size, 0);
  let received = 0;
  const arrived = (/** @type {number} */ bytes) => {
    received += bytes;
    progress(received / total);
  };
  const named = names.map(async (name) => [name, await fetchPart(name, arrived)]);
  return /** @type {Record<string, ArrayBuffer>} */ (Object.fromEntries(await Promise.all(named)));
}
