import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as acanim from "acanim";
import { RUSTS_DIGEST, clientAt, matricesOf, range, sample, square } from "./fixtures.mjs";
import { BANDIT, PLAYER, VIEW, digest, play } from "./square.mjs";

const { Assets, Client, Draws, Motion, Parts, Sample } = acanim;

function drawn(client, view = undefined) {
  const draws = new Draws();
  client.draw(draws, view);
  return draws;
}

const placeOf = (client) => client.object(PLAYER).position.origin;

test("the town square gives Rust's digest", async () => {
  assert.equal(await digest(acanim, sample), RUSTS_DIGEST);
});

test("a steady frame allocates nothing", () => {
  const flags = ["--expose-gc", "--min-semi-space-size=64", "--no-concurrent-recompilation"];
  const bytes = JSON.parse(execFileSync(process.execPath, [...flags, "allocations.mjs"]));
  assert.ok(bytes.control >= 16, "an allocation would have been seen");
  assert.deepEqual(bytes, { control: bytes.control, frame: 0, collided: 0, module: 0, three: 0 });
});

for (const page of ["javascript.md", "node_modules/acanim/README.md"]) {
  test(`the program at the start of ${page} runs`, () => {
    const [, input] = readFileSync(page, "utf8").match(/```js\n(.*?)```/s);
    const printed = execFileSync(process.execPath, ["--input-type=module"], { input });
    assert.match(String(printed), /drew [1-9]/);
  });
}

test("the draws stay whole when the module's memory grows", () => {
  const client = clientAt(2);
  const draws = drawn(client);
  const [held, before, parts] = [draws.matrices, matricesOf(draws), new Parts()];
  client.drawParts(parts);
  const bare = matricesOf(parts);
  assert.deepEqual(client.receive(new Uint8Array(100e6).fill(1)), {
    kind: "other",
    opcode: 0x01010101,
  });
  assert.deepEqual([held.slice(0, before.length), matricesOf(parts)], [before, bare]);
  client.draw(draws);
  assert.deepEqual(matricesOf(draws), before);
});

test("each batch names triangles, a material and pixels", () => {
  const client = clientAt(7);
  const draws = drawn(client, VIEW);
  const batches = range(draws.batchCount).map((index) => draws.batch(index));
  for (const batch of batches) {
    const [mesh, material] = [client.mesh(batch.mesh), client.material(batch.material)];
    assert.ok(
      mesh.sections.some(
        (it) => it.firstIndex === batch.firstIndex && it.surface === material.surface,
      ),
    );
    assert.equal(8 * (Math.max(...mesh.indices) + 1), mesh.vertices.length);
    if (material.image === null) continue;
    const { width, height, rgba } = client.image(material.image);
    assert.equal(rgba.length, 4 * width * height);
  }
  assert.deepEqual(batches[0].blending, {
    source: "one",
    destination: "zero",
    leastAlpha: 0,
    writesDepth: true,
  });
  assert.ok(
    batches.some((batch) => batch.facing === "eye" && batch.blending.destination === "one"),
  );
  assert.ok(range(draws.count).some((index) => draws.idOf(index) === PLAYER));
  assert.equal(client.object(draws.light(0).id).setup, Sample.Torch);
});

test("bare parts are where the dressed ones are, and a view leaves out what it can't see", () => {
  const [client, parts] = [clientAt(2), new Parts()];
  const draws = drawn(client);
  client.drawParts(parts);
  const [part, instance] = [parts, draws].map((list) =>
    range(list.count).find(
      (at) => list.idOf(at) === PLAYER && list.partOf(at) === Sample.RightHand,
    ),
  );
  const hand = parts.matrices.slice(16 * part, 16 * part + 16);
  assert.deepEqual(hand, draws.matrices.slice(16 * instance, 16 * instance + 16));
  assert.ok(sample.ids("gfx_obj").includes(parts.meshOf(part)));
  const posed = new Float32Array(16);
  assert.ok(client.pose(PLAYER, posed, Sample.RightHand) && !client.pose(PLAYER, [], 99));
  assert.ok(Math.hypot(...[12, 13, 14].map((at) => posed[at] - hand[at])) < 1e-3);
  client.drawParts(parts, {
    ...VIEW,
    viewProjection: VIEW.viewProjection.map((it) => (it === 1 ? 1 : it * 512)),
  });
  assert.equal(parts.count, 0);
});

test("a bare part tells how far it has faded", () => {
  const parts = new Parts();
  clientAt(11.4).drawParts(parts);
  const faded = range(parts.count).filter((at) => Math.abs(parts.translucencyOf(at) - 0.5) < 0.2);
  assert.deepEqual(new Set(faded.map((at) => parts.idOf(at))), new Set([BANDIT]));
  parts.free();
  assert.deepEqual([parts.count, parts.matrices.length], [0, 0]);
});

test("a description leaves its weenie, and events are kept as they were", () => {
  const client = new Client(sample);
  const { id, weenie } = square
    .map((it) => client.receive(it.bytes.buffer))
    .find((it) => it.kind === "described");
  assert.deepEqual([id, Buffer.from(weenie).includes("Newcomer")], [PLAYER, true]);

  const events = clientAt(13).events();
  const first = (kind, check = () => true) => events.find((it) => it.kind === kind && check(it));
  const steps = events.filter((event) => event.kind === "hook" && event.name === "SoundTable");
  assert.notDeepEqual(steps[0].origin, steps.at(-1).origin);
  assert.ok(first("hook", (it) => it.name === "Attack").fields.radius > 0);
  assert.deepEqual(steps[0].fields, { soundType: 0x37 });
  const { emitterInfoId } = first("hook", (it) => it.name === "CreateParticle").fields;
  assert.ok(sample.ids("particle_emitter_info").includes(emitterInfoId));
  assert.ok(first("motionDone", (it) => it.motion === Motion.SlashHigh).success);
  assert.ok(first("errandEnded").hasArrived && first("teleportBegan") && first("teleportEnded"));
  assert.deepEqual(first("velocity", (it) => it.velocity[2] === 4.5).velocity, [4, 0, 4.5]);
  assert.equal(Buffer.from(sample.wave(first("sound").wave)).toString("latin1", 0, 4), "RIFF");
});

test("keys move the player, and tell the server", () => {
  const client = clientAt(1);
  const [, north] = placeOf(client);
  client.keyDown(Motion.WalkForward);
  play(client, [], 2);
  assert.equal(client.object(PLAYER).motion, Motion.RunForward);
  client.runKey(true);
  play(client, [], 3);
  assert.equal(client.object(PLAYER).motion, Motion.WalkForward);
  assert.ok(placeOf(client)[1] > north + 3);
  client.charge();
  client.jump(1, 300);
  client.sendAction(0xa1);
  play(client, [], 3.3);
  assert.equal(client.object(PLAYER).isOnGround, false);
  const sent = client.events().filter((event) => event.kind === "send");
  const types = sent.map(({ bytes }) => new DataView(bytes.buffer).getUint32(8, true));
  for (const type of [0xf61c, 0xf61b, 0xa1]) assert.ok(types.includes(type), type.toString(16));
});

const WALL = 98;
for (const [name, collide, check] of [
  [
    "a slope",
    (step) => (step.to[1] - 97) / 10,
    ([, y, z]) => y > 100 && Math.abs(z - (y - 97) / 10) < 1e-3,
  ],
  ["a wall", (step) => ((step.to[1] = Math.min(step.to[1], WALL)), step), ([, y]) => y === WALL],
  ["nothing", () => {}, ([, y, z]) => y > 100 && z === 0],
]) {
  test(`the player runs into ${name}`, () => {
    const client = clientAt(1);
    client.keyDown(Motion.WalkForward);
    play(client, [], 3, undefined, (step) => (step.id === PLAYER ? collide(step) : undefined));
    assert.ok(check(placeOf(client)), String(placeOf(client)));
  });
}

test("a saved client and a rewound one play on as the first did", () => {
  const client = clientAt(3);
  const [checkpoint, loaded] = [client.checkpoint(), new Client(sample, { saved: client.save() })];
  const atFive = (it) => (play(it, square, 5), it.objects().map((id) => it.object(id)));
  const expected = atFive(client);
  client.rewind(checkpoint);
  assert.deepEqual([atFive(client), atFive(loaded)], [expected, expected]);
});

for (const [name, call, message] of [
  [
    "a message that is cut short",
    (it) => it.receive(square[1].bytes.subarray(0, 20)),
    /cut short|ends/,
  ],
  ["a message as text", (it) => it.receive("F745"), /a message has to be bytes, not "F745"/],
  ["no time", (it) => it.frame(), /time.*finite/],
  ["a misspelt motion", (it) => it.keyDown(Motion.Wlak), /a motion has to be .* not undefined/],
  ["a speed that isn't a number", (it) => it.keyDown(Motion.WalkForward, NaN), /finite/],
  ["a jump without an extent", (it) => it.jump(undefined, 100), /finite/],
  [
    "a short matrix",
    (it) => drawn(it, { ...VIEW, viewProjection: [1] }),
    /viewProjection has to be 16/,
  ],
  ["an eye that isn't finite", (it) => drawn(it, { ...VIEW, eye: [0, NaN, 0] }), /eye.*finite/],
  ["no draws", (it) => it.draw(VIEW), /isn't a Draws/],
  ["a batch past the last", () => new Draws().batch(0), /no item 0 among 0/],
  ["a mesh that wasn't drawn", (it) => it.mesh(7), /mesh 0x00000007 .* hasn't been drawn/],
  ["another client's checkpoint", (it) => it.rewind(clientAt(1).checkpoint()), /this client's/],
  [
    "a damaged save",
    (it) => new Client(sample, { saved: it.save().subarray(0, 99) }),
    /damaged|short/,
  ],
  ["assets that weren't awaited", () => new Client(Assets.sample()), /Promise.* isn't an Assets/],
]) {
  test(`${name} is an error, and changes nothing`, () => {
    const client = clientAt(1);
    const before = client.save();
    assert.throws(
      () => call(client),
      (error) => error instanceof Error && message.test(error.message),
    );
    assert.deepEqual(client.save(), before);
  });
}

for (const [name, collide, message] of [
  ["throws", () => assert.fail("no terrain"), /no terrain/],
  ["gives NaN", () => NaN, /a height, the step or nothing, not NaN/],
  ["calls the client", (client) => client.objects(), /inside a callback/],
  ["frees the client", (client) => client.free(), /inside a callback/],
]) {
  test(`if collision ${name}, objects stay where they are and the frame then throws`, () => {
    const [client, plain] = [clientAt(2), clientAt(2)];
    assert.throws(() => client.frame(2.1, () => collide(client)), message);
    plain.frame(2.1, (step) => ((step.to = step.from.slice()), step));
    const places = (it) => it.objects().map((id) => it.object(id).position?.origin);
    assert.deepEqual([client.now, places(client)], [2.1, places(plain)]);
  });
}

test("a freed client says so", () => {
  const client = clientAt(1);
  client.free();
  client.free();
  assert.throws(() => client.frame(2), /this Client has been freed/);
});
