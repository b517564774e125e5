// What a client tells its host. `src/events.rs` puts each event on the slate.

import { latestHook, takeText } from "./generated/acanim.js";
import { HOOKS, fieldsOf } from "./hooks.js";
import { buffer, newVector, readVector, slate } from "./slate.js";

const RELEASED = /** @type {const} */ (["mesh", "material", "image"]);

/** @import { HookFields, HookName } from "./hooks.js" */
/** @typedef {import("./slate.js").Vector} Vector */
/** @typedef {(what: typeof RELEASED[number], id: number) => void} ReleaseListener */

/** Send this whole message to the server. The bytes are yours to keep. @typedef {{ kind: "send", bytes: Uint8Array<ArrayBuffer> }} SendEvent */
/** An object has been made, has gone, or has a new look. @typedef {{ kind: "appeared" | "gone" | "lookChanged", id: number }} ObjectEvent */
/** Play a wave once. `gain` is for the camera's distance, and `volume` is from near by. @typedef {{ kind: "sound", id: number, wave: number, volume: number, gain: number, origin: Vector }} SoundEvent */
/** The server asks for a type of sound. If one is to be heard, a sound follows. @typedef {{ kind: "soundType", id: number, soundType: number, volume: number }} SoundTypeEvent */
/**
 * A hook has been reached, and whatever it changes has been done. `part` is −1 if it is about the whole
 * object. Reading `fields` allocates.
 * @typedef {{ kind: "hook", id: number, name: HookName, part: number, origin: Vector, readonly fields: HookFields }} HookEvent
 */
/** A motion has completed, or has been cut short. @typedef {{ kind: "motionDone", id: number, motion: number, success: boolean }} MotionDoneEvent */
/** An object has stopped going somewhere, or turning. `code` is the game's number for the reason. @typedef {{ kind: "errandEnded", id: number, hasArrived: boolean, code: number }} ErrandEndedEvent */
/** The server has given an object a velocity. The client flies it. @typedef {{ kind: "velocity", id: number, velocity: Vector }} VelocityEvent */
/** The player is in a portal's tunnel, or out again. The server waits there for the action 0x00A1. @typedef {{ kind: "teleportBegan" | "teleportEnded" }} TeleportEvent */
/** The scene's origin has moved. Add `by` to your camera, and to all that you have placed. @typedef {{ kind: "shifted", by: Vector }} ShiftedEvent */
/** A message came early and waits, came late and was dropped, or had a position in the air. @typedef {{ kind: "waits" | "stale" | "airborne", id: number }} MessageEvent */
/** Something can't be shown, an object couldn't do as asked, or a frame met trouble. `id` may be 0. @typedef {{ kind: "leftOut" | "refused" | "problem", id: number, message: string }} ProblemEvent */

/**
 * @typedef {SendEvent | ObjectEvent | SoundEvent | SoundTypeEvent | HookEvent | MotionDoneEvent
 *   | ErrandEndedEvent | VelocityEvent | TeleportEvent | ShiftedEvent | MessageEvent | ProblemEvent} ClientEvent
 */

/** @typedef {() => ClientEvent} Reader */

/**
 * Each kind has one object, which is filled in afresh for each event.
 * @template {ClientEvent} E
 * @param {E} event
 * @param {(event: E, numbers: Float64Array) => void} [fill]
 * @returns {Reader}
 */
function reader(event, fill) {
  const hasId = "id" in event;
  return () => {
    if (hasId) /** @type {{ id: number }} */ (event).id = slate()[0];
    fill?.(event, slate());
    return event;
  };
}

/** @param {(ObjectEvent | MessageEvent)["kind"]} kind */
const plain = (kind) => reader(/** @type {ObjectEvent} */ ({ kind, id: 0 }));

/** @param {ProblemEvent["kind"]} kind */
const problem = (kind) =>
  reader({ kind, id: 0, message: "" }, (event) => {
    event.message = takeText();
  });

const send = reader({ kind: "send", bytes: new Uint8Array(0) }, (event, numbers) => {
  event.bytes = new Uint8Array(buffer(), numbers[1], numbers[2]).slice();
});

const sound = reader(
  { kind: "sound", id: 0, wave: 0, volume: 0, gain: 0, origin: newVector() },
  (event, numbers) => {
    event.wave = numbers[1];
    event.volume = numbers[2];
    event.gain = numbers[3];
    readVector(4, event.origin);
  },
);

const soundType = reader(
  { kind: "soundType", id: 0, soundType: 0, volume: 0 },
  (event, numbers) => {
    event.soundType = numbers[1];
    event.volume = numbers[2];
  },
);

const hook = reader(
  /** @type {HookEvent} */ ({
    kind: "hook",
    id: 0,
    name: "NoOp",
    part: 0,
    origin: newVector(),
    get fields() {
      return fieldsOf(JSON.parse(latestHook()));
    },
  }),
  (event, numbers) => {
    event.name = HOOKS[numbers[1]];
    event.part = numbers[2];
    readVector(3, event.origin);
  },
);

const motionDone = reader(
  /** @type {MotionDoneEvent} */ ({ kind: "motionDone", id: 0, motion: 0, success: false }),
  (event, numbers) => {
    event.motion = numbers[1];
    event.success = numbers[2] !== 0;
  },
);

const errandEnded = reader(
  /** @type {ErrandEndedEvent} */ ({ kind: "errandEnded", id: 0, hasArrived: false, code: 0 }),
  (event, numbers) => {
    event.hasArrived = numbers[1] !== 0;
    event.code = numbers[2];
  },
);

/** By the numbers of `Kind` in `src/events.rs`. Neither the end nor a release is an event. */
const READERS = [
  undefined,
  send,
  plain("appeared"),
  plain("gone"),
  plain("lookChanged"),
  sound,
  undefined,
  problem("leftOut"),
  soundType,
  hook,
  motionDone,
  errandEnded,
  reader({ kind: "velocity", id: 0, velocity: newVector() }, (it) => readVector(1, it.velocity)),
  reader({ kind: "teleportBegan" }),
  reader({ kind: "teleportEnded" }),
  reader({ kind: "shifted", by: newVector() }, (it) => readVector(1, it.by)),
  plain("waits"),
  plain("stale"),
  plain("airborne"),
  problem("refused"),
  problem("problem"),
];
const RELEASE = 6;

/**
 * Takes the oldest event, and tells the listeners of the releases that come before it.
 * @param {{ readonly raw: { nextEvent(): number } }} source
 * @param {Set<ReleaseListener>} listeners
 */
export function takeEvent(source, listeners) {
  for (;;) {
    const kind = source.raw.nextEvent();
    if (kind !== RELEASE) return READERS[kind]?.();
    const [, what, id] = slate();
    for (const listener of listeners) listener(RELEASED[what], id);
  }
}
