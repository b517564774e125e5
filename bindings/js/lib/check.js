// Checks of arguments that WebAssembly would otherwise turn into something else without a word.

/** @typedef {ArrayBuffer | ArrayBufferView} Bytes */

/** The module gets a copy of a message, a record or a saved state, and its memory is limited. */
const MOST_BYTES = 256 << 20;

/** @param {unknown} value */
export const shown = (value) =>
  typeof value === "string"
    ? JSON.stringify(value.slice(0, 40))
    : value instanceof Object
      ? Object.prototype.toString.call(value)
      : String(value);

/**
 * An id or another 32-bit number. One that JavaScript's bit operators have made negative will do.
 * @param {number} value
 * @param {string} what
 */
export function word(value, what) {
  if (Number.isInteger(value) && value >= -(2 ** 31) && value < 2 ** 32) return value;
  throw new TypeError(`${what} has to be a 32-bit whole number, not ${shown(value)}`);
}

/**
 * @param {unknown} value
 * @returns {Uint8Array | undefined}
 */
export function asBytes(value) {
  if (value instanceof Uint8Array) return value;
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  if (!ArrayBuffer.isView(value)) return undefined;
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
}

/**
 * @param {Bytes} value
 * @param {string} what
 */
export function bytesOf(value, what) {
  const bytes = asBytes(value);
  if (!bytes) throw new TypeError(`${what} has to be bytes, not ${shown(value)}`);
  if (bytes.length > MOST_BYTES) throw new RangeError(`${what} is over the limit of 256 MB`);
  return bytes;
}

/** @param {unknown} thrown */
export const messageOf = (thrown) => (thrown instanceof Error ? thrown.message : String(thrown));

/**
 * Where an item starts in a list of items of this size.
 * @param {number} index
 * @param {number} count
 * @param {number} size
 */
export function placeOf(index, count, size) {
  if (Number.isInteger(index) && index >= 0 && index < count) return index * size;
  throw new RangeError(`there is no item ${shown(index)} among ${count}`);
}
