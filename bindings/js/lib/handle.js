// Owning something that is in the module's memory.

import { anyCallback } from "./callbacks.js";
import { shown } from "./check.js";

/** @template {{ free(): void }} Raw */
export class Handle {
  /** @type {Raw | undefined} */
  #raw;
  #name;
  #guard;

  /**
   * @param {Raw} raw
   * @param {string} name
   * @param {import("./callbacks.js").Guard} guard the callbacks during which it can't be used
   */
  constructor(raw, name, guard = anyCallback) {
    this.#raw = raw;
    this.#name = name;
    this.#guard = guard;
  }

  get raw() {
    if (!this.#raw) throw new Error(`this ${this.#name} has been freed`);
    if (this.#guard.running) throw new Error(`this ${this.#name} can't be used inside a callback`);
    return this.#raw;
  }

  free() {
    if (this.#raw) this.raw.free();
    this.#raw = undefined;
  }
}

/**
 * Each `Assets`' handle, which clients and viewers need too, and which the host doesn't see.
 * @type {WeakMap<object, Handle<import("./generated/acanim.js").Assets>>}
 */
export const assetHandles = new WeakMap();

/** @param {object} assets */
export function rawAssets(assets) {
  const handle = assetHandles.get(assets);
  if (handle) return handle.raw;
  throw new TypeError(`${shown(assets)} isn't an Assets: get one with await Assets.open(…)`);
}
