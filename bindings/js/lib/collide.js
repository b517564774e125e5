// The host's collision. `src/collide.rs` has the other half of the slate's layout.

import { anyCallback } from "./callbacks.js";
import { shown } from "./check.js";
import { newVector, readVector, slate, writeVector } from "./slate.js";

/**
 * A move that an object wants to make, in the scene's space. The same object is used for every step.
 * @typedef {object} Step
 * @property {number} id The object.
 * @property {[number, number, number]} from Where it is.
 * @property {[number, number, number]} to Where it gets if nothing is in its way.
 * @property {boolean} onGround Whether it has been on the ground.
 * @property {[number, number, number]} hit Zeros. Put in the normal of a surface that it bounces off.
 * @property {boolean} isLifting Whether it is leaving the ground. Don't pull it back down.
 * @property {number} seconds The length of the step.
 * @property {number} stepDown How far down it can step without falling.
 * @property {number} floor The height at which the server last had it on the ground.
 */

/**
 * Answers a step in one of three ways. It returns the height of the ground under `step.to`, and the
 * object walks, falls or lands there. Or it changes `to`, `onGround` and `hit` to what really happens,
 * and returns the step. Or it returns nothing, and the ground is at `step.floor`.
 * @typedef {(step: Step) => number | Step | undefined | void} Collide
 */

const [FLOOR, HEIGHT, CONTACT, STAY] = [0, 1, 2, 3];

/** @type {Step} */
const step = {
  id: 0,
  from: newVector(),
  to: newVector(),
  onGround: false,
  hit: newVector(),
  isLifting: false,
  seconds: 0,
  stepDown: 0,
  floor: 0,
};

/** @type {Collide | undefined} */
let collide;
/** @type {{ thrown: unknown } | undefined} */
let failure;

/**
 * Runs a frame. If `host` throws, the remaining objects stay where they are, and the exception is thrown
 * after the frame.
 * @param {{ frame(collides: boolean): boolean }} client
 * @param {Collide} host
 */
export function frameWith(client, host) {
  if (typeof host !== "function") throw new TypeError(`${shown(host)} isn't a function`);
  collide = host;
  const succeeded = client.frame(true);
  const failed = failure;
  collide = failure = undefined;
  if (failed) throw failed.thrown;
  return succeeded;
}

export function collideStep() {
  if (!collide || failure) return STAY;
  anyCallback.running++;
  try {
    readStep();
    return writeAnswer(collide(step));
  } catch (thrown) {
    failure = { thrown };
    return STAY;
  } finally {
    anyCallback.running--;
  }
}

function readStep() {
  const numbers = slate();
  readVector(0, step.to);
  step.onGround = numbers[3] !== 0;
  step.isLifting = numbers[4] !== 0;
  readVector(5, step.from);
  step.id = numbers[8];
  step.seconds = numbers[9];
  step.stepDown = numbers[10];
  step.floor = numbers[11];
  step.hit[0] = step.hit[1] = step.hit[2] = 0;
}

/** @param {ReturnType<Collide>} answer */
function writeAnswer(answer) {
  if (answer === undefined) return FLOOR;
  if (answer === step) {
    writeVector(0, step.to, "a step's to");
    slate()[3] = step.onGround ? 1 : 0;
    writeVector(4, step.hit, "a step's hit");
    return CONTACT;
  }
  if (typeof answer !== "number" || !Number.isFinite(answer)) {
    throw new TypeError(
      `collision has to give a height, the step or nothing, not ${shown(answer)}`,
    );
  }
  slate()[0] = answer;
  return HEIGHT;
}
