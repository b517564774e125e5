// Prints the bytes that a steady frame of the town square allocates, once V8 has compiled the loop.

import { Draws, Parts } from "acanim";
import { DrawGroup } from "acanim/three";
import { PerspectiveCamera } from "three";
import { clientAt } from "./fixtures.mjs";
import { buffer } from "./node_modules/acanim/lib/slate.js";
import { PLAYER, VIEW } from "./square.mjs";

const [ROUNDS, FRAMES] = [20, 2000];
const [client, draws, parts, matrix] = [
  clientAt(13),
  new Draws(),
  new Parts(),
  new Float32Array(16),
];
const [group, camera] = [new DrawGroup(client), new PerspectiveCamera(90)];
camera.position.set(100, 2, -88);
const state = { frame: 0, sum: 0.5, kept: {} };
// V8 allocates a fraction to pass it to a function, unless it is stored as an object already, as
// these are. So is the time that a browser gives.
const times = [null];
for (let frame = 1; frame <= 3 * ROUNDS * FRAMES; frame++) times.push(client.now + frame / 60);

function frame(collide) {
  client.frame(times[++state.frame], collide);
  for (let event; (event = client.nextEvent());)
    if (event.kind === "sound") state.sum += event.gain;
  client.draw(draws, VIEW);
  for (let index = 0; index < draws.batchCount; index++) state.sum += draws.batch(index).indexCount;
  for (let index = 0; index < draws.lightCount; index++) state.sum += draws.light(index).reach;
  client.drawParts(parts, VIEW);
  client.pose(PLAYER, matrix);
}

/** The least of some rounds. Asking for the heap's size takes a few hundred bytes itself. */
function bytesEach(run) {
  let least = Infinity;
  for (let round = 0; round < ROUNDS && least > 0; round++) {
    globalThis.gc();
    const before = process.memoryUsage().heapUsed;
    for (let count = 0; count < FRAMES; count++) run();
    least = Math.min(least, Math.floor((process.memoryUsage().heapUsed - before) / FRAMES));
  }
  return least;
}

const asWanted = (step) => step;
const bytes = { frame: bytesEach(() => frame()) };
const moduleSize = buffer().byteLength;
bytes.collided = bytesEach(() => frame(asWanted));
bytes.module = buffer().byteLength - moduleSize;
bytes.three = bytesEach(() => (frame(), group.update(camera)));
bytes.control = bytesEach(() => (state.kept = { state }));
console.log(JSON.stringify(bytes));
