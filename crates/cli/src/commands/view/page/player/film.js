// What is drawn in each frame. `recording/film.rs` has the layout of the numbers.

/** @import { Vector } from "./math.js" */
/** @import { FilmData, Shape } from "./types.js" */
import { transform } from "./math.js";

/** How many numbers there are for each. */
const SIZES = { frame: 4, group: 4, instance: 14, style: 6, light: 8, matrix: 12, vertex: 8 };

/** What a particle has in place of a part's number. */
export const PARTICLE = -2;

/**
 * A part or a particle, in one frame.
 * @typedef {object} Instance
 * @property {Shape} shape
 * @property {ArrayLike<number> & Iterable<number>} matrix by columns, in the world's space
 * @property {number} part its place among the parts of the object and its item, or else below 0
 * @property {number} translucency
 * @property {number} luminosity
 * @property {number} diffuse
 * @property {Float32Array} scroll what is added to its UVs
 * @property {Float32Array} lights those that shine on it
 * @property {number} distance from the eye, once it has been turned to face that
 */

/** @param {string} base64 */
export function decodeBytes(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {string} base64 */
export const decodeFloats = (base64) => new Float32Array(decodeBytes(base64).buffer);

/** @param {string} base64 */
const decodeWords = (base64) => new Uint32Array(decodeBytes(base64).buffer);

/**
 * The numbers of some items in a flat list.
 * @template {Float32Array | Uint32Array} T
 * @param {T} list
 * @param {number} size of an item
 * @param {number} first
 */
const itemsOf = (list, size, first, count = 1) =>
  /** @type {T} */ (list.subarray(first * size, (first + count) * size));

export class Film {
  /** @param {FilmData} data */
  constructor({ frames, groups, instances, styles, lights, meshes, ...data }) {
    this.data = data;
    this.frames = decodeWords(frames);
    this.groups = decodeWords(groups);
    this.numbers = decodeFloats(instances);
    this.styles = decodeFloats(styles);
    this.lights = decodeFloats(lights);
    this.meshes = meshes.map(({ vertices, indices }) => ({
      vertices: decodeFloats(vertices),
      indices: decodeWords(indices),
    }));
  }

  /** @param {number} frame */
  floorLights(frame) {
    const [, , first, count] = itemsOf(this.frames, SIZES.frame, frame);
    return itemsOf(this.lights, SIZES.light, first, count);
  }

  /** @param {number} frame */
  instances(frame) {
    const [firstGroup, groupCount] = itemsOf(this.frames, SIZES.frame, frame);
    /** @type {Instance[]} */
    const instances = [];
    for (let group = firstGroup; group < firstGroup + groupCount; group++) {
      const [first, count, firstLight, lightCount] = itemsOf(this.groups, SIZES.group, group);
      const lights = itemsOf(this.lights, SIZES.light, firstLight, lightCount);
      for (let index = first; index < first + count; index++)
        instances.push(this.instance(index, lights));
    }
    return instances;
  }

  /**
   * @param {number} index
   * @param {Float32Array} lights
   * @returns {Instance}
   */
  instance(index, lights) {
    const numbers = itemsOf(this.numbers, SIZES.instance, index);
    const style = itemsOf(this.styles, SIZES.style, numbers[SIZES.matrix + 1]);
    return {
      matrix: numbers.subarray(0, SIZES.matrix),
      translucency: numbers[SIZES.matrix],
      shape: this.data.shapes[style[0]],
      part: style[1],
      luminosity: style[2],
      diffuse: style[3],
      scroll: style.subarray(4),
      lights,
      distance: 0,
    };
  }

  /**
   * The corners of an instance's triangles, in the world's space.
   * @param {Instance} instance
   */
  triangles({ shape, matrix }) {
    const { vertices, indices } = this.meshes[shape.mesh];
    /** @param {number} index */
    const corner = (index) => transform(matrix, itemsOf(vertices, SIZES.vertex, index));
    /** @type {Vector[][]} */
    const triangles = [];
    for (const { first, count } of shape.pieces)
      for (let at = first; at < first + count; at += 3)
        triangles.push(Array.from(indices.subarray(at, at + 3), corner));
    return triangles;
  }
}
