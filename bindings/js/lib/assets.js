// Archives, and single records.

import { BlobStorage } from "./blob.js";
import { keepCallback } from "./callbacks.js";
import { messageOf, shown, word } from "./check.js";
import { imageOf, meshOf } from "./gallery.js";
import * as wasm from "./generated/acanim.js";
import { Handle, assetHandles, rawAssets } from "./handle.js";
import { fieldsOf } from "./hooks.js";
import { loadModule } from "./module.js";
import { platform } from "./platform.js";
import { isPath, openStorage } from "./storage.js";

/** @import { Guard, ReadRecord } from "./callbacks.js" */
/** @import { HookFields, HookName } from "./hooks.js" */
/** @import { ArchiveSource, Storage } from "./storage.js" */

/** @typedef {import("./generated/names.js").RecordKind} RecordKind */

/** @type {WeakMap<Assets, Storage>} */
const portals = new WeakMap();

/**
 * @param {wasm.Assets} raw
 * @param {Guard} guard
 */
function wrap(raw, guard = { running: 0 }) {
  const assets = /** @type {Assets} */ (Object.create(Assets.prototype));
  assetHandles.set(assets, new Handle(raw, "Assets", guard));
  return assets;
}

/**
 * Does work that reads much, without holding a page up.
 * @param {Storage | undefined} storage
 * @param {() => void} work
 */
async function readPatiently(storage, work, isScattered = false) {
  if (storage instanceof BlobStorage) await storage.inSlices(work, isScattered);
  else work();
}

/**
 * Reads one file's header and directory. An error names the file.
 * @param {Storage} storage
 * @param {Guard} guard
 * @param {(callback: number, size: number) => wasm.Opening} readHeader
 */
async function openFile(storage, guard, readHeader) {
  /** @type {wasm.Opening | undefined} */
  let opening;
  try {
    const opened = (opening = readHeader(keepCallback(storage, guard), storage.size));
    await readPatiently(storage, () => opened.readDirectories(), true);
    return opened;
  } catch (cause) {
    opening?.free();
    const isNamed = !storage.name || messageOf(cause).startsWith(storage.name);
    throw isNamed ? cause : new Error(`${storage.name}: ${messageOf(cause)}`, { cause });
  }
}

/**
 * @param {wasm.Opening} portal is used up, even by a failure
 * @param {ArchiveSource} highRes
 * @param {Guard} guard
 */
function addHighRes(portal, highRes, guard) {
  try {
    return openFile(openStorage(highRes), guard, (...file) => portal.withHighRes(...file));
  } catch (error) {
    portal.free();
    throw error;
  }
}

/** The game's records, with a cache of what has been built from them. Clients and viewers can share one. */
export class Assets {
  /** @private */
  constructor() {
    throw new TypeError("use Assets.open, Assets.sample or Assets.fromRecords");
  }

  /**
   * Opens client_portal.dat, or in Node.js the game's folder. It reads the directory now, and each record when that is first needed.
   * @param {ArchiveSource} portal
   * @param {{ highRes?: ArchiveSource | null }} [options] `highRes` is client_highres.dat, which has
   *   sharper textures. For a path, the one in the same folder is used unless this is null.
   */
  static async open(portal, { highRes } = {}) {
    await loadModule();
    const [guard, storage] = [{ running: 0 }, openStorage(portal)];
    let opening = await openFile(storage, guard, (...file) => new wasm.Opening(...file));
    // One that the host didn't ask for mustn't keep the archive from opening. Its textures report its faults.
    const found = highRes === undefined && isPath(portal) && platform.findHighRes(portal);
    if (found) opening = opening.withHighRes(keepCallback(found, guard), found.size);
    if (highRes) opening = await addHighRes(opening, highRes, guard);
    const assets = wrap(opening.finish(), guard);
    portals.set(assets, storage);
    return assets;
  }

  /** The small, invented archive that the package has built in. */
  static async sample() {
    await loadModule();
    return wrap(wasm.Assets.sample());
  }

  /**
   * Takes records from a loader of your own.
   * @param {ReadRecord} read gives a record's unpacked bytes at once, or nothing if there is no such record
   */
  static async fromRecords(read) {
    if (typeof read !== "function") throw new TypeError(`${shown(read)} isn't a function`);
    await loadModule();
    const guard = { running: 0 };
    return wrap(wasm.Assets.fromRecords(keepCallback(read, guard)), guard);
  }

  /**
   * Loads a motion table with all its animations, while a page goes on. Otherwise the message that first
   * needs it waits for it. The human's, 0x09000001, is by far the largest.
   * @param {number} table
   */
  async preload(table) {
    word(table, "a table's id");
    await readPatiently(portals.get(this), () => rawAssets(this).preload(table));
  }

  /**
   * An archive's ids of one kind, in ascending order.
   * @param {RecordKind} kind
   */
  ids(kind) {
    return Array.from(rawAssets(this).ids(String(kind)));
  }

  /**
   * A motion table's stances, the default one first, and then its cycles, modifiers and links. A stance's
   * `motion` is its idle cycle. Only a link has a `from`. A stance or a `from` of 0 stands for any.
   * @param {number} id
   * @returns {{ kind: "stance" | "cycle" | "modifier" | "link", stance: number, from: number, motion: number }[]}
   */
  tableEntries(id) {
    return JSON.parse(rawAssets(this).tableEntries(word(id, "an id")));
  }

  /**
   * A record's unpacked bytes, or undefined if there is no such record.
   * @param {number} id
   */
  bytes(id) {
    return rawAssets(this).bytes(word(id, "an id"));
  }

  /**
   * Has a record read again when it is next needed. Objects that exist already keep what they have.
   * @param {number} id
   */
  forget(id) {
    rawAssets(this).forget(word(id, "an id"));
  }

  /** Drops the cached assets that no object uses, and returns how many there were. */
  releaseUnused() {
    return rawAssets(this).releaseUnused();
  }

  /**
   * The triangles of a mesh record.
   * @param {number} id
   */
  mesh(id) {
    return meshOf(rawAssets(this).mesh(word(id, "an id")));
  }

  /**
   * The pixels of a texture record, in its own palette.
   * @param {number} id
   */
  texture(id) {
    return imageOf(rawAssets(this).texture(word(id, "an id")));
  }

  /**
   * A wave record as a WAV or MP3 file, for `decodeAudioData`.
   * @param {number} id
   */
  wave(id) {
    return /** @type {ArrayBuffer} */ (rawAssets(this).wave(word(id, "an id")).buffer);
  }

  /**
   * An animation's numbers of keyframes and parts, and its hooks.
   * @param {number} id
   * @returns {{ frameCount: number, partCount: number, hooks: { frame: number, name: HookName, fields: HookFields }[] }}
   */
  animation(id) {
    const json = rawAssets(this).animation(word(id, "an id"));
    return JSON.parse(json, (key, value) => (key === "fields" ? fieldsOf(value) : value));
  }

  /** Lets go of them now. The file is closed once its clients and viewers have been freed too. */
  free() {
    assetHandles.get(this)?.free();
  }
}

/**
 * An invented town square that plays on the sample archive: a server's messages, with their times in seconds.
 * @returns {Promise<{ time: number, bytes: Uint8Array }[]>}
 */
export async function townSquare() {
  await loadModule();
  const messages = /** @type {[number, number[]][]} */ (JSON.parse(wasm.townSquare()));
  return messages.map(([time, bytes]) => ({ time, bytes: Uint8Array.from(bytes) }));
}
