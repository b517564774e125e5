import assert from "node:assert/strict";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import * as acanim from "acanim";
import { RUSTS_DIGEST, copied, largeArchive, matricesOf, range, sample } from "./fixtures.mjs";
import { digest } from "./square.mjs";

const { Assets, Draws, Motion, Sample, Viewer } = acanim;
const SAMPLE = readFileSync("sample.dat");

function drawn(viewer) {
  const draws = new Draws();
  viewer.draw(draws);
  return draws;
}

function showing(id, assets = sample) {
  const viewer = new Viewer(assets);
  assert.deepEqual(viewer.show(id), []);
  return viewer;
}

for (const [name, open] of [
  ["the path of a large file", () => Assets.open(largeArchive())],
  ["an ArrayBuffer", () => Assets.open(new Uint8Array(SAMPLE).buffer)],
  ["a function", () => Assets.fromRecords((id) => sample.bytes(id))],
]) {
  test(`records from ${name} give Rust's digest`, async () => {
    assert.equal(await digest(acanim, await open()), RUSTS_DIGEST);
  });
}

test("a storage is read only where it is needed, and closed after its last user", async () => {
  let [bytesRead, isClosed] = [0, false];
  const read = (offset, into) => (bytesRead += SAMPLE.copy(into, 0, offset, offset + into.length));
  const assets = await Assets.open({ size: 900e6, read, close: () => (isClosed = true) });
  const viewer = showing(Sample.Sword, assets);
  assert.ok(bytesRead < SAMPLE.length / 4, `${bytesRead} bytes`);
  assets.free();
  await setImmediate();
  assert.deepEqual([viewer.show(Sample.Door), isClosed], [[], false]);
  viewer.free();
  await setImmediate();
  assert.ok(isClosed);
});

test("client_highres.dat adds its textures, when it is given or is in the folder", async () => {
  const portal = copied({ "portal.dat": "looks.dat", "Client_HighRes.dat": "highres.dat" });
  const [alone, beside] = [await Assets.open(portal, { highRes: null }), await Assets.open(portal)];
  const given = await Assets.open("looks.dat", { highRes: readFileSync("highres.dat") });
  const sharp = beside.ids("texture").find((id) => !alone.ids("texture").includes(id));
  assert.throws(() => alone.texture(sharp), /there is no texture/);
  assert.deepEqual(given.texture(sharp), beside.texture(sharp));
});

test("the game's folder opens, and a damaged client_highres.dat there costs only its textures", async () => {
  const portal = copied({ "Client_Portal.dat": "looks.dat", "client_highres.dat": "expected.txt" });
  const assets = await Assets.open(dirname(portal));
  assert.ok(assets.texture(0x06000001).width > 0);
  assert.throws(() => assets.texture(0x06777777), /client_highres.dat: not a DAT archive/);
});

test("a table's motions and an animation's hooks are listed", () => {
  const entries = sample.tableEntries(Sample.HumanTable);
  const [stance, from] = [Motion.NonCombat, Motion.Ready];
  assert.deepEqual(entries[0], { kind: "stance", stance, from: 0, motion: Motion.Ready });
  const wave = entries.find((entry) => entry.motion === Motion.Wave);
  assert.deepEqual(wave, { kind: "link", stance, from, motion: Motion.Wave });
  const { name, fields } = sample.animation(Sample.Walk).hooks[0];
  assert.deepEqual([name, fields], ["SoundTable", { soundType: 0x37 }]);
});

function cutShort() {
  const path = copied({ "short.dat": "sample.dat" });
  truncateSync(path, 5000);
  return path;
}

const failing = { size: 5000, read: () => assert.fail("the disk is gone") };
for (const [name, source, message, options] of [
  ["a missing file", "nowhere.dat", /no such file.*nowhere.dat/],
  ["another folder", "node_modules", /no such file.*client_portal.dat/],
  ["another kind of file", "javascript.md", /javascript.md: not a DAT archive/],
  ["a file that is cut short", cutShort(), /short.dat: the file is cut short/],
  ["client_highres.dat alone", "highres.dat", /highres.dat: .*holds only textures/],
  [
    "a damaged client_highres.dat",
    "looks.dat",
    /expected.txt: .*not a DAT/,
    { highRes: "expected.txt" },
  ],
  [
    "a missing client_highres.dat",
    "looks.dat",
    /no such file.*nowhere.dat/,
    { highRes: "nowhere.dat" },
  ],
  ["no bytes", new Uint8Array(0), /the file is empty/],
  ["nothing", undefined, /an archive has to be .* not undefined/],
  ["a Blob in Node.js", new Blob([SAMPLE]), /give a path or bytes/],
  ["a storage that fails", failing, /the disk is gone/],
  ["a storage that waits", { size: 5000, read: async () => {} }, /can't be asynchronous/],
]) {
  test(`opening ${name} is an error`, () => assert.rejects(Assets.open(source, options), message));
}

test("a file that is written to after it was opened is an error", async () => {
  const path = copied({ "patched.dat": "sample.dat" });
  const assets = await Assets.open(path);
  writeFileSync(path, readFileSync("looks.dat"));
  assert.throws(() => assets.animation(Sample.Walk), /has changed since it was opened/);
});

for (const [name, read, message] of [
  ["throws", () => assert.fail("offline"), /record 0x03000003: offline/],
  ["is asynchronous", async () => {}, /has to be bytes, not .*Promise/],
  ["gives too few bytes", (id) => sample.bytes(id).subarray(0, 50), /0x03000003/],
  ["gives nothing", () => null, /there is no animation 0x03000003/],
  ["asks its own assets", (id, assets) => assets.bytes(id), /inside a callback/],
]) {
  test(`a function for records that ${name} costs only that call`, async () => {
    let isWell = false;
    const assets = await Assets.fromRecords((id) => (isWell ? sample.bytes(id) : read(id, assets)));
    assert.throws(() => assets.animation(Sample.Walk), message);
    isWell = true;
    assert.equal(assets.animation(Sample.Walk).frameCount, 36);
  });
}

test("ids are listed by kind", () => {
  assert.ok(
    sample.ids("setup").includes(Sample.Human) && !sample.ids("setup").includes(Sample.Walk),
  );
  assert.throws(() => sample.ids("Setups"), /"Setups" is no kind of record: try gfx_obj, setup/);
});

test("a viewer seeks in a bare animation, and goes back to rest", () => {
  const viewer = showing(Sample.Human);
  const rest = matricesOf(drawn(viewer));
  viewer.play(Sample.Walk);
  const at = (frame) => (viewer.seek(frame), matricesOf(drawn(viewer)));
  assert.deepEqual(at(3.5), at(3.5 + viewer.frameCount));
  assert.notDeepEqual(at(3.5), at(3));
  assert.throws(() => viewer.seek(NaN), /frame.*finite/);
  assert.throws(() => viewer.play(Sample.Human), /is no animation id/);
  viewer.play(0);
  assert.deepEqual(matricesOf(drawn(viewer)), rest);
});

test("a viewer wears garments in their dyes", () => {
  const viewer = showing(Sample.Human);
  const pixelsIn = (garments) => {
    assert.deepEqual(viewer.wear(garments), []);
    const draws = drawn(viewer);
    const images = range(draws.batchCount).map(
      (at) => viewer.material(draws.batch(at).material).image,
    );
    return images.map((image) => image !== null && viewer.image(image).rgba.join()).join();
  };
  const looks = [[], ...[2, 14].map((template) => [{ table: Sample.Robe, template, shade: 0.5 }])];
  assert.equal(new Set(looks.map(pixelsIn)).size, 3);
  assert.throws(() => viewer.wear([{ table: Sample.Robe, shade: 50 }]), /from 0 to 1, not 50/);
});

test("a record that is forgotten is read again, and what was made of it is released", async () => {
  const gone = new Set();
  const assets = await Assets.fromRecords((id) => (gone.has(id) ? null : sample.bytes(id)));
  const [viewer, released] = [showing(Sample.Sword, assets), []];
  const { mesh } = drawn(viewer).batch(0);
  assert.deepEqual(viewer.mesh(mesh), assets.mesh(mesh));
  viewer.onRelease((what, id) => what === "mesh" && released.push(id));
  gone.add(mesh);
  assets.forget(mesh);
  assert.match(viewer.show(Sample.Sword).join(), /there is no mesh 0x0100/);
  assert.ok(released.includes(mesh));
});
