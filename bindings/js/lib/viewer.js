// One object outside any world.

import { shown, word } from "./check.js";
import { Drawer } from "./drawer.js";
import * as wasm from "./generated/acanim.js";
import { Handle, rawAssets } from "./handle.js";
import { orThrow } from "./module.js";
import { slate } from "./slate.js";

/**
 * An item of clothing or armour.
 * @typedef {object} Garment
 * @property {number} table Its clothing table.
 * @property {number} [template] Which of the table's sets of dyes it has.
 * @property {number} [shade] From 0 to 1.
 */

/** @param {Garment} garment */
function numbersOf({ table, template, shade }) {
  if (shade !== undefined && !(shade >= 0 && shade <= 1)) {
    throw new RangeError(`a shade has to be from 0 to 1, not ${shown(shade)}`);
  }
  const dyes = template === undefined ? NaN : word(template, "a template") >>> 0;
  return [word(table, "a clothing table's id") >>> 0, dyes, shade ?? NaN];
}

/** Shows one Setup or mesh at the origin, at any keyframe of any animation. No hook fires. */
export class Viewer extends Drawer {
  #handle;

  /** @param {import("./assets.js").Assets} assets */
  constructor(assets) {
    const source = rawAssets(assets);
    const handle = new Handle(new wasm.Viewer(source), "Viewer");
    super(handle);
    this.#handle = handle;
  }

  /**
   * Shows a Setup or a bare mesh, with its default animation if it has one. All that was shown before
   * is released. Returns a message for each surface or part that has to be left out.
   * @param {number} id
   */
  show(id) {
    this.#handle.raw.show(word(id, "an id"));
    return this.#takeProblems();
  }

  /**
   * Dresses the Setup in garments, innermost first, in place of any earlier ones. Returns as `show` does.
   * @param {Garment[]} garments
   */
  wear(garments) {
    const numbers = Float64Array.from(garments.flatMap(numbersOf));
    this.#handle.raw.wear(numbers);
    return this.#takeProblems();
  }

  /**
   * Goes to the start of an animation. 0 puts the object at rest.
   * @param {number} id
   */
  play(id) {
    this.#handle.raw.play(word(id, "an id"));
  }

  /**
   * Goes to a keyframe, or between two. It loops both ways, so `30 * seconds` plays at the usual rate.
   * @param {number} frame
   */
  seek(frame) {
    slate()[0] = frame;
    orThrow(this.#handle.raw.seek());
  }

  /** The number of keyframes in the animation, or 0 at rest. */
  get frameCount() {
    return this.#handle.raw.frameCount();
  }

  #takeProblems() {
    const messages = [];
    for (let event; (event = this.takeEvent());) {
      if ("message" in event) messages.push(event.message);
    }
    return messages;
  }
}
