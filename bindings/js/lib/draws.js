// What a renderer is given for one view.

import { placeOf } from "./check.js";
import { blendingOf } from "./gallery.js";
import { List } from "./list.js";
import { newVector, writeMatrix, writeVector } from "./slate.js";

/**
 * A camera, in the scene's space: metres, with x east, y north and z up.
 * @typedef {object} View
 * @property {ArrayLike<number>} eye Three numbers.
 * @property {ArrayLike<number>} viewProjection From the scene's space to clip space: 16 numbers, column by column.
 */

const FACINGS = /** @type {const} */ (["posed", "eye", "aboutX", "aboutY", "aboutZ"]);

/**
 * One instanced call: some of a mesh's triangles in one material, at several places.
 * @typedef {object} Batch
 * @property {number} mesh
 * @property {number} firstIndex
 * @property {number} indexCount
 * @property {number} material
 * @property {import("./gallery.js").Blending} blending The material's own, unless the instances are fading.
 * @property {typeof FACINGS[number]} facing How a billboard turns. With a view, the matrices are turned already.
 * @property {number} firstInstance
 * @property {number} instanceCount
 */

/**
 * A point that shines. At a distance `d` within its reach, in the direction `l`, it adds
 * `color × intensity × max(0, n · l) / d` to a vertex whose normal is `n`.
 * @typedef {object} Light
 * @property {number} id The object that it belongs to.
 * @property {[number, number, number]} origin
 * @property {[number, number, number]} color Red, green and blue, out of 255.
 * @property {number} intensity
 * @property {number} falloff In the game, objects further off than this don't take it.
 * @property {number} reach
 */

/**
 * Puts a view on the slate, and returns whether there is one.
 * @param {View | undefined} view
 */
export function writeView(view) {
  if (view === undefined) return false;
  writeVector(0, view?.eye, "a view's eye");
  writeMatrix(3, view.viewProjection, "a view's viewProjection");
  return true;
}

/**
 * What is in view, ready for instancing. Keep one and pass it to each draw: it allocates only when it
 * has to grow. Its arrays are longer than they need be, and only a draw changes or replaces them.
 */
export class Draws {
  #matrices = new List();
  #instances = new List();
  #sources = new List();
  #batches = new List();
  #objects = new List();
  #lights = new List();
  /** @type {Batch[]} */
  #batchPool = [];
  /** @type {Light[]} */
  #lightPool = [];

  /** The numbers for each instance in `instances`. */
  static get INSTANCE_SIZE() {
    return 5;
  }

  /** The number of instances. */
  get count() {
    return this.#matrices.length >> 4;
  }

  /** Each instance's matrix from its mesh to the scene's space: 16 numbers, column by column. */
  get matrices() {
    return this.#matrices.floats;
  }

  /** Each instance's translucency, luminosity and diffuse factor, and what to add to its U and V. */
  get instances() {
    return this.#instances.floats;
  }

  get batchCount() {
    return this.#batches.length >> 3;
  }

  get lightCount() {
    return this.#lights.length / 10;
  }

  /**
   * The id of an instance's object.
   * @param {number} instance
   */
  idOf(instance) {
    return this.#objects.words[this.#sources.words[placeOf(instance, this.count, 2)]];
  }

  /**
   * An instance's part, by its index in the Setup, or −1 for a particle.
   * @param {number} instance
   */
  partOf(instance) {
    return this.#sources.words[placeOf(instance, this.count, 2) + 1] | 0;
  }

  /**
   * The calls to make, in order: opaque surfaces, clipped ones, and then blended ones from far to near.
   * The object is used again after the next draw.
   * @param {number} index
   * @returns {Readonly<Batch>}
   */
  batch(index) {
    const at = placeOf(index, this.batchCount, 8);
    const { words } = this.#batches;
    const batch = (this.#batchPool[index] ??= /** @type {Batch} */ ({}));
    batch.mesh = words[at];
    batch.firstIndex = words[at + 1];
    batch.indexCount = words[at + 2];
    batch.material = words[at + 3];
    batch.blending = blendingOf(words[at + 4]);
    batch.facing = FACINGS[words[at + 5]];
    batch.firstInstance = words[at + 6];
    batch.instanceCount = words[at + 7];
    return batch;
  }

  /**
   * The lights that reach into the view. The object is used again after the next draw.
   * @param {number} index
   * @returns {Readonly<Light>}
   */
  light(index) {
    const at = placeOf(index, this.lightCount, 10);
    const { words, floats } = this.#lights;
    const light = (this.#lightPool[index] ??= newLight());
    light.id = words[at];
    for (let axis = 0; axis < 3; axis++) {
      light.origin[axis] = floats[at + 1 + axis];
      light.color[axis] = words[at + 4 + axis];
    }
    light.intensity = floats[at + 7];
    light.falloff = floats[at + 8];
    light.reach = floats[at + 9];
    return light;
  }

  /** Only the package calls this. It copies the lists that a draw has left in the module. */
  take() {
    this.#matrices.replace(0);
    this.#instances.replace(1);
    this.#batches.replace(2);
    this.#objects.replace(3);
    this.#lights.replace(4);
    this.#sources.replace(5);
  }
}

/** @returns {Light} */
function newLight() {
  return { id: 0, origin: newVector(), color: [0, 0, 0], intensity: 0, falloff: 0, reach: 0 };
}
