// Where an archive's bytes come from.

import { BlobStorage } from "./blob.js";
import { asBytes, shown } from "./check.js";
import { platform } from "./platform.js";

/**
 * Bytes that can be read at any place, without waiting.
 * @typedef {object} Storage
 * @property {number} size
 * @property {(offset: number, into: Uint8Array) => void} read Fills all of `into`, or throws. Don't keep `into`.
 * @property {() => void} [close] Is called when nothing uses the archive any more.
 * @property {string} [name] For messages.
 */

/**
 * In a browser a `File` or a `Blob`, and in Node.js a path. Both take bytes, and a storage of your own.
 * @typedef {Blob | string | URL | import("./check.js").Bytes | Storage} ArchiveSource
 */

/** @type {(source: unknown) => source is string | URL} */
export const isPath = (source) => typeof source === "string" || source instanceof URL;

/**
 * @param {ArchiveSource} source
 * @returns {Storage}
 */
export function openStorage(source) {
  if (isPath(source)) return platform.openPath(source);
  if (source instanceof Blob) return new BlobStorage(source);
  const bytes = asBytes(source);
  if (bytes) {
    const read = (/** @type {number} */ offset, /** @type {Uint8Array} */ into) =>
      into.set(bytes.subarray(offset, offset + into.length));
    return { size: bytes.length, read };
  }
  const own = /** @type {Storage} */ (source);
  if (Number.isSafeInteger(own?.size) && typeof own.read === "function") return own;
  throw new TypeError(`an archive has to be a File, a path or bytes, not ${shown(source)}`);
}
