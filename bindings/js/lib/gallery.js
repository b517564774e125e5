// Triangles, materials and pixels. Each is a copy that the host may keep.

import { slate } from "./slate.js";

/**
 * @typedef {object} Mesh
 * @property {Float32Array} vertices Eight numbers each: a position, a normal and a UV. V runs down the image.
 * @property {Uint32Array} indices Three for each triangle, whose front is counter-clockwise.
 * @property {Section[]} sections The runs of indices that are drawn in one way.
 * @property {{ min: number[], max: number[] }} bounds
 */

/** @typedef {{ firstIndex: number, indexCount: number, surface: number, repeats: boolean, isTwoSided: boolean }} Section */

/**
 * Four bytes a pixel, in rows from the top. Alpha isn't premultiplied.
 * @typedef {{ width: number, height: number, rgba: Uint8ClampedArray<ArrayBuffer> }} Image
 */

const FACTORS = /** @type {const} */ (["zero", "one", "alpha", "inverseAlpha"]);

/**
 * The state of a GPU that draws a surface. Equal ones are the same object.
 * @typedef {object} Blending
 * @property {typeof FACTORS[number]} source The factor on the surface's colour.
 * @property {typeof FACTORS[number]} destination The factor on the colour behind it.
 * @property {number} leastAlpha Drop each pixel whose alpha, out of 255, is below this.
 * @property {boolean} writesDepth
 */

/**
 * A pixel's source is the image, or else the colour. Multiply its alpha by `1 - t`, where `t` is the
 * instance's translucency if that is above 0, and else the material's. Multiply its colour by
 * `min(1, glow + ambient + the instance's diffuse × light)`, where `glow` is the material's luminosity
 * if that is above 0, and else the instance's.
 * @typedef {object} Material
 * @property {number} surface The record that it is made from.
 * @property {number | null} image
 * @property {[number, number, number]} color Red, green and blue, out of 255.
 * @property {number} translucency
 * @property {number} luminosity
 * @property {Blending} blending A batch has another while its instances are fading.
 * @property {boolean} repeats Whether the image repeats. If not, clamp it.
 * @property {boolean} isTwoSided
 */

/** @type {Map<number, Blending>} */
const blendings = new Map();

/** @param {number} packed */
export function blendingOf(packed) {
  let blending = blendings.get(packed);
  if (!blending) {
    const [source, destination] = [FACTORS[packed & 255], FACTORS[(packed >> 8) & 255]];
    const [leastAlpha, writesDepth] = [(packed >> 16) & 255, packed >> 24 !== 0];
    blending = Object.freeze({ source, destination, leastAlpha, writesDepth });
    blendings.set(packed, blending);
  }
  return blending;
}

/**
 * @param {Uint32Array} words
 * @returns {Mesh}
 */
export function meshOf(words) {
  const [vertexWords, indexCount, ...bounds] = slate();
  const sections = [];
  for (let at = vertexWords + indexCount; at < words.length; at += 5) {
    const [firstIndex, indexCount, surface, repeats, isTwoSided] = words.subarray(at);
    sections.push({
      firstIndex,
      indexCount,
      surface,
      repeats: !!repeats,
      isTwoSided: !!isTwoSided,
    });
  }
  return {
    vertices: new Float32Array(words.slice(0, vertexWords).buffer),
    indices: words.slice(vertexWords, vertexWords + indexCount),
    sections,
    bounds: { min: bounds.slice(0, 3), max: bounds.slice(3, 6) },
  };
}

/**
 * @param {Uint8Array} bytes
 * @returns {Image}
 */
export function imageOf(bytes) {
  const [width, height] = slate();
  return { width, height, rgba: new Uint8ClampedArray(/** @type {ArrayBuffer} */ (bytes.buffer)) };
}

/**
 * @param {string} json
 * @returns {Material}
 */
export function materialOf(json) {
  const material = JSON.parse(json);
  return { ...material, blending: blendingOf(material.blending) };
}
