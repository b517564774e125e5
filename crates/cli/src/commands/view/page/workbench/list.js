// A list of any length, of which only the rows in view have elements.

import { byId, make } from "../player/dom.js";
import { clamp } from "../player/math.js";

/** So many rows beyond each edge have elements too. */
const SPARE_ROWS = 8;

/**
 * @typedef {object} Row
 * @property {string} label
 * @property {string} [note]
 * @property {string} [look] its classes
 * @property {boolean} [isCurrent]
 * @property {() => void} [pick] without which the row is a remark
 * @property {() => void} [hold] puts it into the object's hand
 */

/** @typedef {{ length: number, at: (index: number) => Row | undefined }} Rows which may be made only when asked for */

export class List {
  scroller = byId("list");
  element = byId("rows");
  /** @type {Rows} */
  rows = [];
  first = -1;

  constructor() {
    this.scroller.addEventListener(
      "scroll",
      () => this.firstInView !== this.first && this.render(),
    );
    this.scroller.addEventListener("keydown", (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      this.focus(this.focused + step);
    });
    new ResizeObserver(() => this.render()).observe(this.scroller);
  }

  get rowHeight() {
    return parseFloat(getComputedStyle(this.scroller).getPropertyValue("--control"));
  }

  get firstInView() {
    return Math.floor(this.scroller.scrollTop / this.rowHeight);
  }

  /** The index of the row that has the focus, or NaN. */
  get focused() {
    return Number(document.activeElement?.closest(".row")?.getAttribute("data-index") ?? NaN);
  }

  /** @param {Rows} rows */
  show(rows) {
    this.rows = rows;
    this.render();
  }

  /** @param {number} index of the row to put near the top */
  scrollTo(index) {
    this.scroller.scrollTop = (index - 3) * this.rowHeight;
    this.render();
  }

  /** @param {number} index */
  focus(index) {
    const row = this.buttonOf(clamp(index, 0, this.rows.length - 1));
    row?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: "nearest" });
    this.render();
  }

  /**
   * @param {number} index
   * @returns {HTMLElement | null}
   */
  buttonOf(index) {
    return this.element.querySelector(`[data-index="${index}"] button`);
  }

  render() {
    const { rows, rowHeight, focused } = this;
    this.element.style.height = `${rows.length * rowHeight}px`;
    this.first = this.firstInView;
    const end = this.first + Math.ceil(this.scroller.clientHeight / rowHeight) + SPARE_ROWS;
    const elements = [];
    for (
      let index = Math.max(this.first - SPARE_ROWS, 0);
      index < Math.min(end, rows.length);
      index++
    ) {
      const element = makeRow(/** @type {Row} */ (rows.at(index)));
      element.dataset.index = String(index);
      element.style.top = `${index * rowHeight}px`;
      elements.push(element);
    }
    // The Tab key stops at one row, and the arrows go from there to the others.
    const stop =
      elements.find((row) => row.dataset.index === String(focused)) ??
      elements.find((row) => Number(row.dataset.index) >= this.first && row.firstElementChild);
    for (const row of elements)
      row.querySelectorAll("button").forEach((button) => (button.tabIndex = row === stop ? 0 : -1));
    this.element.replaceChildren(...elements);
    this.buttonOf(focused)?.focus({ preventScroll: true });
  }
}

/** @param {Row} row */
function makeRow({ label, note, look = "", isCurrent, pick, hold }) {
  if (!pick) return make("p", "row remark", label);
  const button = make(
    "button",
    "pick",
    make("span", "label", label),
    " ",
    !!note && make("span", "note", note),
  );
  button.addEventListener("click", pick);
  if (isCurrent) button.ariaCurrent = "true";
  const row = make("div", `row ${look}`, button);
  if (hold) {
    const holdButton = row.appendChild(make("button", "hold", "Hold"));
    holdButton.ariaLabel = `Hold ${label}`;
    holdButton.addEventListener("click", hold);
  }
  return row;
}
