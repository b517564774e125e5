// The dialog in which a hook's type, frame, direction and fields are typed.

import { byId, make, messageOf, onClick, setText, typedById } from "../player/dom.js";

/** @typedef {Record<string, unknown>} HookFields a hook as its record's file has it */
/** @typedef {(keyframe: number, fields: HookFields) => Promise<void>} Saver gets only the fields that have changed */

/** The fields that have a control of their own. */
const COMMON_FIELDS = ["name", "direction"];

/** @param {unknown} value */
const shownValue = (value) => (Array.isArray(value) ? value.join(", ") : String(value));

/**
 * What was typed, in the shape of the value that it replaces. Text that is no number stays text, so
 * that the program can say what is wrong with it.
 * @param {string} text
 * @param {unknown} before
 * @returns {unknown}
 */
function typedValue(text, before) {
  if (Array.isArray(before))
    return (text.match(/[^\s,;[\]]+/g) ?? []).map((item) => typedValue(item, 0));
  const isNumber = typeof before !== "string" && text.trim() && Number.isFinite(Number(text));
  return isNumber ? Number(text) : text.trim();
}

export class HookForm {
  dialog = typedById("hook-dialog", HTMLDialogElement);
  typeList = typedById("hook-type", HTMLSelectElement);
  frameBox = typedById("hook-frame", HTMLInputElement);
  directionList = typedById("hook-direction", HTMLSelectElement);
  /** @type {Map<string, HTMLInputElement>} */
  boxes = new Map();
  /** @type {HookFields | undefined} The hook as it is in the file, unless it is a new one. */
  original;
  /** @type {Saver} */
  save = async () => {};

  /** @param {HookFields[]} templates a hook of each type */
  constructor(templates) {
    this.templates = templates;
    this.typeList.append(...templates.map(({ name }) => new Option(typeName(name), String(name))));
    this.typeList.addEventListener("change", () => this.showFields());
    onClick("hook-cancel", () => this.dialog.close());
    byId("hook-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.submit();
    });
  }

  /** The hook whose values the boxes started with. */
  get base() {
    const hooks = [this.original, ...this.templates];
    return hooks.find((hook) => hook?.name === this.typeList.value) ?? {};
  }

  /**
   * @param {{ id: string, frames: number }} animation
   * @param {number} keyframe
   * @param {HookFields | undefined} hook or none, for a new one
   * @param {Saver} save
   */
  open({ id, frames }, keyframe, hook, save) {
    Object.assign(this, { original: hook, save });
    setText("hook-title", `${hook ? "A hook" : "A new hook"} of ${id}`);
    if (hook) this.typeList.value = String(hook.name);
    Object.assign(this.frameBox, { max: frames - 1, value: keyframe });
    this.directionList.value = String(hook?.direction ?? 0);
    this.showFields();
    this.showError("");
    this.dialog.showModal();
  }

  showFields() {
    const fields = Object.entries(this.base).filter(([name]) => !COMMON_FIELDS.includes(name));
    this.boxes.clear();
    const rows = fields.map(([name, value]) => {
      const box = Object.assign(make("input", ""), {
        name,
        autocomplete: "off",
        spellcheck: false,
      });
      box.defaultValue = shownValue(value);
      this.boxes.set(name, box);
      return make("label", "", name, box);
    });
    byId("hook-fields").replaceChildren(...rows);
  }

  async submit() {
    const { base, boxes } = this;
    // A direction that never fires isn't in the list, and stays unless another is chosen.
    const direction = Number(this.directionList.value || this.original?.direction);
    const isWhole = base !== this.original;
    /** @type {HookFields} */
    const fields = isWhole ? { name: base.name } : {};
    for (const [name, box] of boxes)
      if (isWhole || box.value !== box.defaultValue)
        fields[name] = typedValue(box.value, base[name]);
    if (isWhole || direction !== base.direction) fields.direction = direction;
    if (this.dialog.ariaBusy) return;
    this.dialog.ariaBusy = "true";
    try {
      await this.save(this.frameBox.valueAsNumber, fields);
      this.dialog.close();
    } catch (error) {
      this.showError(messageOf(error));
    }
    this.dialog.ariaBusy = null;
  }

  /** @param {string} message */
  showError(message) {
    setText("hook-error", message);
    byId("hook-error").hidden = !message;
  }
}

/**
 * A type as the lanes name it: `sound_table` is SoundTable.
 * @param {unknown} name
 */
const typeName = (name) =>
  String(name).replace(/(?:^|_)(.)/g, (_, /** @type {string} */ letter) => letter.toUpperCase());
