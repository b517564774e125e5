// The host's functions that the module calls, which it knows by number.

import { bytesOf, messageOf } from "./check.js";

/** @import { Bytes } from "./check.js" */
/** @import { Storage } from "./storage.js" */

/**
 * Counts the host's functions that are running. The module is in the middle of a call then, and must
 * not be entered in a way that would disturb it.
 * @typedef {{ running: number }} Guard
 */

/** @type {Guard} */
export const anyCallback = { running: 0 };

/** @typedef {(id: number) => Bytes | null | undefined} ReadRecord */

/** @type {Map<number, { source: Storage | ReadRecord, guard: Guard }>} */
const callbacks = new Map();
let lastNumber = 0;

/**
 * @param {Storage | ReadRecord} source
 * @param {Guard} guard
 */
export function keepCallback(source, guard) {
  callbacks.set(++lastNumber, { source, guard });
  return lastNumber;
}

/**
 * @template T
 * @param {number} number
 * @param {(source: any) => T} call
 */
function run(number, call) {
  const { source, guard } = /** @type {{ source: unknown, guard: Guard }} */ (
    callbacks.get(number)
  );
  guard.running++;
  anyCallback.running++;
  try {
    return call(source);
  } catch (thrown) {
    throw messageOf(thrown);
  } finally {
    guard.running--;
    anyCallback.running--;
  }
}

/**
 * @param {number} number
 * @param {number} offset
 * @param {Uint8Array} into
 */
export function readStorage(number, offset, into) {
  run(number, (/** @type {Storage} */ storage) => {
    const result = /** @type {unknown} */ (storage.read(offset, into));
    if (result instanceof Promise) throw new TypeError("a storage's read can't be asynchronous");
  });
}

/**
 * @param {number} number
 * @param {number} id
 */
export function readRecord(number, id) {
  return run(number, (/** @type {ReadRecord} */ read) => {
    const bytes = read(id) ?? undefined;
    return bytes === undefined ? undefined : bytesOf(bytes, "the function's result");
  });
}

/** @param {number} number */
export function dropCallback(number) {
  const source = callbacks.get(number)?.source;
  callbacks.delete(number);
  // The module is in the middle of dropping something, and an exception mustn't pass through it.
  if (typeof source === "object") queueMicrotask(() => source.close?.());
}
