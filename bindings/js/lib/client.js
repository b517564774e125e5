// A whole client.

import { bytesOf, shown, word } from "./check.js";
import { frameWith } from "./collide.js";
import { Drawer } from "./drawer.js";
import { writeView } from "./draws.js";
import * as wasm from "./generated/acanim.js";
import { Handle, rawAssets } from "./handle.js";
import { orThrow } from "./module.js";
import { Parts } from "./parts.js";
import { readMatrix, slate, writeVector } from "./slate.js";

/** @import { Assets } from "./assets.js" */
/** @import { Bytes } from "./check.js" */
/** @import { ClientEvent } from "./events.js" */

/**
 * What became of a message. A description ends with a weenie description, which is yours. So is a
 * message that isn't about animation or movement.
 * @typedef {{ kind: "taken" } | { kind: "described", id: number, weenie: Uint8Array } | { kind: "other", opcode: number }} Received
 */

/**
 * @typedef {object} ObjectState
 * @property {number} setup
 * @property {{ cell: number, origin: number[], rotation: number[] } | null} position As the server would
 *   name it, with the rotation as x, y, z and w. It is null while the object is out of the world.
 * @property {number} stance
 * @property {number} motion The cycle that it plays.
 * @property {number} scale
 * @property {number} radius At a scale of 1.
 * @property {number} height At a scale of 1.
 * @property {boolean} isOnGround
 * @property {boolean} isHidden
 * @property {boolean} isEthereal
 */

/** As `src/client.rs` numbers them. */
const INPUTS = {
  keyDown: 0,
  keyUp: 1,
  runKey: 2,
  runByDefault: 3,
  toggleAutoRun: 4,
  stop: 5,
  focusLost: 6,
  charge: 7,
  abandonCharge: 8,
  jump: 9,
  runSkill: 10,
};

/** @type {Received} */
const TAKEN = Object.freeze({ kind: "taken" });

/** @type {WeakMap<Checkpoint, { handle: Handle<wasm.Checkpoint>, owner: Client }>} */
const checkpoints = new WeakMap();

/** A client as it was at one moment. `Client.checkpoint` makes one. */
export class Checkpoint {
  /** Gives its memory back now. */
  free() {
    checkpoints.get(this)?.handle.free();
  }
}

/**
 * A game client's animation, movement, looks and sounds. It takes a server's whole messages, the
 * player's keys and the time, and gives what to draw, what happened and what to send.
 */
export class Client extends Drawer {
  #handle;

  /**
   * @param {Assets} assets
   * @param {{ now?: number, saved?: Bytes }} [start] Your clock's time in seconds, which is 0 by default,
   *   or the bytes of `save`, which have their own time.
   */
  constructor(assets, start = {}) {
    if (typeof start !== "object") throw new TypeError(`give the time as { now: ${shown(start)} }`);
    const [source, { now = 0, saved }] = [rawAssets(assets), start];
    const raw =
      saved === undefined
        ? new wasm.Client(source, now)
        : wasm.Client.load(bytesOf(saved, "a saved client"), source);
    const handle = new Handle(raw, "Client");
    super(handle);
    this.#handle = handle;
  }

  /**
   * Takes a whole message from the server, from its opcode on. If it is damaged, this throws and
   * nothing changes.
   * @param {Bytes} message
   * @returns {Received}
   */
  receive(message) {
    const bytes = bytesOf(message, "a message");
    orThrow(this.#handle.raw.receive(bytes));
    const numbers = slate();
    if (numbers[0] === 0) return TAKEN;
    if (numbers[0] === 2) return { kind: "other", opcode: numbers[1] };
    return { kind: "described", id: numbers[1], weenie: bytes.subarray(bytes.length - numbers[2]) };
  }

  /**
   * Runs a frame. Without `collide`, each object's floor is the height at which the server last had it.
   * @param {number} now Your clock's time, in seconds.
   * @param {import("./collide.js").Collide} [collide] It can't call the client.
   */
  frame(now, collide) {
    const { raw } = this.#handle;
    slate()[0] = now;
    orThrow(collide === undefined ? raw.frame(false) : frameWith(raw, collide));
  }

  /**
   * Takes all the events so far, oldest first, as objects that you may keep.
   * @returns {ClientEvent[]}
   */
  events() {
    const events = [];
    for (let event; (event = this.takeEvent());) events.push(copyOf(event));
    return events;
  }

  /**
   * Takes the oldest event without allocating. The object is used again for the next event of its kind.
   * @returns {Readonly<ClientEvent> | undefined}
   */
  nextEvent() {
    return this.takeEvent();
  }

  /**
   * Replaces the contents of `parts` with the posed parts that may be seen, without dressing them.
   * @param {Parts} parts
   * @param {import("./draws.js").View} [view]
   */
  drawParts(parts, view) {
    if (!(parts instanceof Parts)) throw new TypeError(`${shown(parts)} isn't a Parts`);
    parts.take(this.#handle.raw, writeView(view));
  }

  /**
   * Writes the matrix of an object as it is drawn, for a camera that follows it. Returns false if it
   * has no pose, or no such part.
   * @param {number} id
   * @param {{ [index: number]: number }} matrix Gets 16 numbers, column by column.
   * @param {number} [part] A part's index in the Setup, in place of the root.
   */
  pose(id, matrix, part = -1) {
    const isPosed = this.#handle.raw.pose(word(id, "an id"), word(part, "a part"));
    if (isPosed) readMatrix(matrix);
    return isPosed;
  }

  /**
   * Sends one of your own actions. The server expects one counter to number yours and the client's, so
   * it comes back as a `send` event.
   * @param {number} type
   * @param {Bytes} [body]
   */
  sendAction(type, body = new Uint8Array(0)) {
    this.#handle.raw.sendAction(word(type, "an action's type"), bytesOf(body, "an action's body"));
  }

  /**
   * The key of a motion goes down.
   * @param {number} motion Such as `Motion.WalkForward`.
   */
  keyDown(motion, speed = 1) {
    this.#input(INPUTS.keyDown, word(motion, "a motion"), speed);
  }

  /** @param {number} motion */
  keyUp(motion) {
    this.#input(INPUTS.keyUp, word(motion, "a motion"));
  }

  /**
   * The key that chooses between running and walking goes down or comes up.
   * @param {boolean} isDown
   */
  runKey(isDown) {
    this.#input(INPUTS.runKey, isDown ? 1 : 0);
  }

  /**
   * Whether the player runs unless that key is held. At first it does.
   * @param {boolean} runs
   */
  runByDefault(runs) {
    this.#input(INPUTS.runByDefault, runs ? 1 : 0);
  }

  toggleAutoRun(speed = 1) {
    this.#input(INPUTS.toggleAutoRun, 0, speed);
  }

  /** Lets go of every key and ends auto-run, as before an attack. */
  stop() {
    this.#input(INPUTS.stop);
  }

  /** The window has lost the keyboard, so no key will be heard to come up. */
  focusLost() {
    this.#input(INPUTS.focusLost);
  }

  /** The jump key goes down. `load` is burden over capacity. */
  charge(load = 0) {
    this.#input(INPUTS.charge, 0, 0, load);
  }

  abandonCharge() {
    this.#input(INPUTS.abandonCharge);
  }

  /**
   * The jump key comes up.
   * @param {number} extent How far it was charged, from 0 to 1. A full charge takes a second.
   * @param {number} skill
   */
  jump(extent, skill, load = 0) {
    this.#input(INPUTS.jump, word(skill, "a skill"), Number(extent), load);
  }

  /**
   * The character's Run skill or its load has changed.
   * @param {number} skill
   */
  runSkill(skill, load = 0) {
    this.#input(INPUTS.runSkill, word(skill, "a skill"), 0, load);
  }

  /** @param {number} kind */
  #input(kind, whole = 0, real = 0, load = 0) {
    this.#handle.raw.input(kind, whole, real, load);
  }

  /**
   * Turns the player to its right at once, as mouse-look does.
   * @param {number} degrees
   */
  turnBy(degrees) {
    slate()[0] = degrees;
    orThrow(this.#handle.raw.turnBy());
  }

  /**
   * Says where sounds are heard from, and where emitters are near enough to run. With null, which is
   * how it starts, that is where the player is.
   * @param {ArrayLike<number> | null} eye
   */
  setCamera(eye) {
    if (eye !== null) writeVector(0, eye, "the camera's place");
    orThrow(this.#handle.raw.setCamera(eye !== null));
  }

  /**
   * Whether objects over 96 m from the player are animated too. At first they aren't, as in the game.
   * @param {boolean} steps
   */
  setStepsFarObjects(steps) {
    this.#handle.raw.setStepsFarObjects(Boolean(steps));
  }

  /** The time of the latest frame. */
  get now() {
    return this.#handle.raw.now();
  }

  /** The local player's id, once it has been described. */
  get player() {
    return this.#handle.raw.player() || undefined;
  }

  /** The ids of the objects that have appeared and aren't gone. */
  objects() {
    return Array.from(this.#handle.raw.objects());
  }

  /**
   * @param {number} id
   * @returns {ObjectState | undefined}
   */
  object(id) {
    const json = this.#handle.raw.object(word(id, "an id"));
    return json === undefined ? undefined : JSON.parse(json);
  }

  /** The client's state, as the bytes of a file that Rust, C and C# can load too. Events aren't saved. */
  save() {
    return this.#handle.raw.save();
  }

  /** A copy of the client's state, to rewind to. Events and particles are no part of it. */
  checkpoint() {
    const checkpoint = new Checkpoint();
    const handle = new Handle(this.#handle.raw.checkpoint(), "Checkpoint");
    checkpoints.set(checkpoint, { handle, owner: this });
    return checkpoint;
  }

  /** @param {Checkpoint} checkpoint */
  rewind(checkpoint) {
    const kept = checkpoints.get(checkpoint);
    if (kept?.owner !== this) throw new TypeError("that isn't one of this client's checkpoints");
    this.#handle.raw.rewind(kept.handle.raw);
  }
}

/** @param {ClientEvent} event */
function copyOf(event) {
  /** @type {Record<string, unknown>} */
  const copy = { ...event };
  for (const key in copy) if (Array.isArray(copy[key])) copy[key] = [...copy[key]];
  return /** @type {ClientEvent} */ (copy);
}
