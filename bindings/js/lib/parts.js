// Posed parts, which the host reads in the module's own memory. Copying a crowd's would take half as
// long again as posing them.

import { placeOf } from "./check.js";
import * as wasm from "./generated/acanim.js";
import { orThrow } from "./module.js";
import { buffer, slate } from "./slate.js";

/** The numbers in a look, of which the first is its translucency. */
const LOOK_SIZE = 5;

/** Views of a list in the module's memory, which are made again once that has grown. */
class Window {
  /** How many words count. */
  length = 0;
  #address = 0;
  /** The most words that the list has had at this address. It keeps room for them. */
  #room = 0;
  #words = new Uint32Array(0);
  #floats = new Float32Array(0);

  get words() {
    this.#refresh();
    return this.#words;
  }

  get floats() {
    this.#refresh();
    return this.#floats;
  }

  /** @param {number} number which of the lists that the slate points to */
  follow(number) {
    this.length = slate()[2 * number + 1] | 0;
    this.#room = Math.max(this.length, slate()[2 * number] === this.#address ? this.#room : 0);
    this.#address = slate()[2 * number];
  }

  #refresh() {
    const { length, byteOffset } = this.#words;
    if (length === this.#room && (length === 0 || byteOffset === this.#address)) return;
    this.#words = new Uint32Array(buffer(), this.#address, this.#room);
    this.#floats = new Float32Array(buffer(), this.#address, this.#room);
  }
}

/**
 * The posed parts that are in view, object by object, for a host that has meshes and textures of its
 * own. Keep one and pass it to each draw, as with `Draws`.
 */
export class Parts {
  #matrices = new Window();
  #parts = new Window();
  #ids = new Window();
  #looks = new Window();
  /** It is made by the first draw, when the module has been loaded. @type {wasm.Parts | undefined} */
  #raw;

  /** The number of parts. */
  get count() {
    return this.#parts.length >> 2;
  }

  /**
   * Each part's matrix from its mesh to the scene's space: 16 numbers, column by column. This isn't a
   * copy. Any other call into the package may leave the array empty, so get it again after one.
   */
  get matrices() {
    return this.#matrices.floats;
  }

  /**
   * The id of a part's object.
   * @param {number} index
   */
  idOf(index) {
    return this.#ids.words[this.#parts.words[placeOf(index, this.count, 4)]];
  }

  /**
   * A part's index in its Setup.
   * @param {number} index
   */
  partOf(index) {
    return this.#parts.words[placeOf(index, this.count, 4) + 1];
  }

  /**
   * The id of a part's mesh.
   * @param {number} index
   */
  meshOf(index) {
    return this.#parts.words[placeOf(index, this.count, 4) + 2];
  }

  /**
   * From 0, solid, towards 1, invisible.
   * @param {number} index
   */
  translucencyOf(index) {
    return this.#looks.floats[LOOK_SIZE * this.#parts.words[placeOf(index, this.count, 4) + 3]];
  }

  /** Gives its memory back now, and leaves it empty. */
  free() {
    this.#raw?.free();
    this.#raw = undefined;
    this.#matrices = new Window();
    this.#parts = new Window();
  }

  /**
   * Only the package calls this.
   * @param {{ drawParts(parts: any, hasCamera: boolean): boolean }} client
   * @param {boolean} hasCamera
   */
  take(client, hasCamera) {
    orThrow(client.drawParts((this.#raw ??= new wasm.Parts()), hasCamera));
    this.#matrices.follow(0);
    this.#parts.follow(1);
    this.#ids.follow(2);
    this.#looks.follow(3);
  }
}
