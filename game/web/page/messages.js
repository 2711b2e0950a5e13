// Everything that the page says outside the game's own screens. It is only ever set as text.

import { element, words } from "./settings.js";

/** A failure that has a sentence of its own for the player. */
export class Refusal extends Error {}

/** @typedef {Record<string, () => unknown>} Choices what each button does, by its sentence's name */

let language = () =>
  navigator.languages.map((name) => name.split("-")[0]).find((code) => code in words) ?? "en";

/** @param {() => string} current gives the code of the language to speak from now on */
export function followLanguage(current) {
  language = current;
}

/** Goes on speaking the language that was last used, without asking again. */
export function keepLanguage() {
  language = () => document.documentElement.lang;
}

/**
 * @param {string} sentence its name in page_words.py
 * @param {string} [name] fills the place `{name}`
 */
export function say(sentence, name = "") {
  document.documentElement.lang = language();
  return words[document.documentElement.lang][sentence].replace("{name}", () => name);
}

/**
 * @param {string} sentence
 * @param {number} done from 0 to 1
 */
export function showProgress(sentence, done) {
  if (element("progress").hidden) return; // A failure is on show.
  element("progress").setAttribute("value", String(done));
  if (element("status").textContent !== say(sentence)) {
    element("status").textContent = say(sentence);
  }
}

/**
 * Covers the game with a message.
 * @param {string} text
 * @param {Choices} choices
 * @param {string} [details]
 */
export function showFailure(text, choices, details) {
  element("loading").hidden = false;
  element("progress").hidden = true;
  element("title").textContent = document.title;
  element("status").textContent = text;
  element("choices").replaceChildren(...buttons(choices));
  if (details) {
    const folded = make("details", make("summary", say("details")), make("pre", details));
    element("choices").append(folded);
  }
}

/**
 * Shows a message over the game until it is closed, or another on the same subject comes.
 * @param {string} subject
 * @param {string | HTMLElement} content
 * @param {Choices} [choices]
 */
export function notify(subject, content, choices = {}) {
  dismiss(subject);
  const text = typeof content === "string" ? make("p", content) : content;
  const notice = make("div", text, ...buttons({ ...choices, close: () => dismiss(subject) }));
  Object.assign(notice, { id: `notice-${subject}`, className: "notice" });
  notice.setAttribute("role", "alert");
  element("notices").append(notice);
}

/** @param {string} subject */
export function dismiss(subject) {
  document.getElementById(`notice-${subject}`)?.remove();
}

/**
 * @param {string} tag
 * @param {(string | HTMLElement)[]} children
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  // Given a type that it knows, a phone would add that type's suffix to the name.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(make("a"), { href, download: name }).click();
}

/** @param {Choices} choices */
function buttons(choices) {
  return Object.entries(choices).map(([sentence, onclick]) =>
    Object.assign(make("button", say(sentence)), { onclick }),
  );
}

/** Going on with the game closes a notice. That about storage waits for Close or Esc. */
function goOn() {
  dismiss("file");
  dismiss("licences");
}

element("game").addEventListener("pointerdown", goOn);
addEventListener("keydown", ({ key, repeat, target }) => {
  if (key === "Escape") element("notices").replaceChildren();
  if (key === "Enter" && !repeat && !element("notices").contains(/** @type {Node} */ (target))) {
    goOn();
  }
});
