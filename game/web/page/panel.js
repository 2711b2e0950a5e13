// The elements round the picture: its words, the touch buttons and the text field.

/**
 * As in game/ui/platform/touch_panel.py.
 * @typedef {{ label: string, value: string, note: string, turns: boolean, chosen: boolean }} Row
 * @typedef {{ text: string, selection: [number, number], longest: number, is_number: boolean }} Field
 * @typedef {{ heading: string, lines: string[], table: string[][] }} LargePrint
 * @typedef {object} Controls
 * @property {boolean} stick
 * @property {string} attack
 * @property {string} dash
 * @property {string} escape
 * @property {string} restart
 * @property {Row[]} rows
 * @property {Field | null} field
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {HTMLElement} parent
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
function add(parent, tag, properties = {}) {
  const child = parent.appendChild(document.createElement(tag));
  Object.assign(child, properties);
  return child;
}

/**
 * Leaves an element alone if it has the text already, or a screen reader would read it again.
 * @param {Element} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export class Panel {
  /** @type {import("./host.js").Host} */
  host;
  onStickChanged = () => {};
  #rowsShown = "";
  #shapeShown = "";
  #largeShown = "";

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.picture = add(root, "canvas", { id: "picture", width: 1280, height: 720 });
    this.screenText = add(root, "p", { id: "screen-text" });
    this.announcement = add(root, "p", { id: "announcement", ariaLive: "polite" });
    this.heading = add(root, "h2", { id: "heading", dir: "auto" });
    this.escape = add(root, "button", { id: "escape" });
    this.restart = add(root, "button", { id: "restart" });
    this.field = add(root, "input", { id: "field", hidden: true, enterKeyHint: "done" });
    Object.assign(this.field, { autocomplete: "off", spellcheck: false });
    this.field.setAttribute("aria-labelledby", "heading");
    this.page = add(root, "div", { id: "page" });
    this.large = add(this.page, "div", { id: "large", ariaHidden: "true" });
    this.rows = add(this.page, "div", { id: "rows" });
    this.stick = add(root, "div", { id: "stick" });
    this.attack = add(root, "button", { id: "attack" });
    this.dash = add(root, "button", { id: "dash" });
  }

  /** @param {import("./host.js").Host} host */
  listen(host) {
    this.host = host;
    const press = (/** @type {string} */ control) => {
      host.hold_button(control, true);
      host.hold_button(control, false);
      host.describe();
    };
    // No click comes while another finger is on the stick, so a finger's own events are used.
    for (const [control, button] of Object.entries({ pause: this.escape, restart: this.restart })) {
      button.onpointerup = ({ pointerType }) => pointerType === "touch" && press(control);
      button.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
      button.onclick = () => press(control);
    }
    for (const button of [this.attack, this.dash]) {
      // A screen reader sends only a click, and it has no count.
      button.onclick = ({ detail }) => detail === 0 && press(button.id);
      button.onpointerdown = () => host.hold_button(button.id, true);
      button.onpointerleave = () => host.hold_button(button.id, false);
      button.onpointerup = () => host.hold_button(button.id, false);
    }

    const { field } = this;
    const sendField = () => {
      if (field.hidden) return;
      const ends = [field.selectionStart, field.selectionEnd];
      const text = field.value.replace(/\p{Surrogate}/gu, "");
      host.send("on_field", text, ...ends.map((end) => [...text.slice(0, end ?? 0)].length));
    };
    field.addEventListener("input", sendField);
    document.addEventListener("selectionchange", sendField);
  }

  /**
   * @param {object} screen from `BrowserHost.describe`
   * @param {string} screen.text
   * @param {LargePrint} screen.large
   * @param {boolean} screen.touch
   * @param {Controls} screen.panel
   */
  show({ text, large, touch, panel }) {
    const { heading, lines } = large;
    const row = panel.rows.find(({ chosen }) => chosen);
    const news = [heading, ...lines, row?.label, row?.value, row?.note];
    this.root.classList.toggle("touch", touch);
    this.root.classList.toggle("steered", panel.stick);
    write(this.screenText, text.includes(heading) ? text : `${heading} ${text}`);
    write(this.announcement, news.filter(Boolean).join("\n"));
    write(this.heading, heading);
    for (const name of /** @type {const} */ (["escape", "restart", "attack", "dash"])) {
      write(this[name], panel[name]);
      this[name].hidden = !panel[name];
    }
    if (this.stick.hidden === panel.stick) {
      this.stick.hidden = !panel.stick;
      this.onStickChanged();
    }
    this.#showLarge(large);
    this.#showRows(panel.rows);
    this.#showField(panel.field);
  }

  /** @param {LargePrint} large */
  #showLarge({ lines, table }) {
    const shown = JSON.stringify([lines, table]);
    if (shown === this.#largeShown) return;
    this.#largeShown = shown;
    this.large.replaceChildren();
    for (const textContent of lines) add(this.large, "p", { textContent, dir: "auto" });
    const grid = add(this.large, "table");
    for (const cells of table) {
      const line = grid.insertRow();
      for (const textContent of cells) add(line, "td", { textContent });
    }
  }

  /** @param {Row[]} rows */
  #showRows(rows) {
    // Rows are kept while only their values change, so that the scroll and the focus stay.
    const shown = JSON.stringify(rows.map(({ label, turns }) => [label, turns]));
    if (shown !== this.#rowsShown) {
      // The same rows in another language are still the same page.
      const shape = String(rows.map(({ turns }) => turns));
      if (shape !== this.#shapeShown) this.page.scrollTop = 0;
      this.#shapeShown = shape;
      this.#rowsShown = shown;
      this.rows.replaceChildren();
      for (const [index, row] of rows.entries()) this.#addRow(row, index);
    }
    for (const [index, { value, note, chosen }] of rows.entries()) {
      this.rows.children[index].classList.toggle("chosen", chosen);
      write(this.rows.querySelectorAll(".value")[index], value);
      write(this.rows.querySelectorAll(".note")[index], note);
    }
  }

  /**
   * @param {Row} row
   * @param {number} index
   */
  #addRow({ label, turns }, index) {
    const line = add(this.rows, "div");
    for (const step of turns ? [-1, 0, 1] : [0]) {
      const button = add(line, "button", { className: step ? "arrow" : "" });
      button.onclick = () => {
        this.host.send("on_row", index, step);
        this.host.describe();
      };
      if (step) {
        button.textContent = step < 0 ? "‹" : "›";
        button.ariaLabel = `${label} ${step < 0 ? "−" : "+"}`;
      } else {
        add(button, "span", { textContent: label, dir: "auto" });
        add(button, "span", { className: "value", dir: "auto" });
        add(button, "small", { className: "note", ariaHidden: "true" });
      }
    }
  }

  /** @param {Field | null} wanted */
  #showField(wanted) {
    const { field } = this;
    const isNew = field.hidden;
    field.hidden = !wanted;
    if (!wanted) return field.blur();
    field.maxLength = wanted.longest;
    field.inputMode = wanted.is_number ? "numeric" : "text";
    if (isNew) field.focus();
    if (field.value !== wanted.text) field.value = wanted.text;
    // Python counts characters, and the field counts UTF-16 units.
    const [start, end] = wanted.selection.map((n) => [...wanted.text].slice(0, n).join("").length);
    if (field.selectionStart !== start || field.selectionEnd !== end) {
      field.setSelectionRange(start, end);
    }
  }
}
