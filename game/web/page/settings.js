// What the export wrote into the page: where its parts are, and its sentences in each language.

/**
 * @type {{
 *   parts: Record<string, {address: string, size: number}>,
 *   words: Record<string, Record<string, string>>,
 * }}
 */
export const { parts, words } = JSON.parse(element("settings").textContent ?? "");

/** @param {string} id of something in index.html */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
