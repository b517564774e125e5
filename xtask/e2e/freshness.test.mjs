// The live page shows the files as they are, or says that it doesn't.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { acanim, scratch } from "./acanim.mjs";
import { DESKTOP, PHONE, eventually, isPlaying, reads, visit } from "./browser.mjs";
import { printed, serve } from "./server.mjs";
import { SLASH, attackingOn, edited } from "./workbench.mjs";

const ON_UNIX = { skip: process.platform === "win32" };
const NOBODY = 65534;

const lightIs = (page, look) => eventually(() => page.getAttribute("#status", "class"), look);

test("after a restart the heading names the present source", async (t) => {
  const { url, stop } = await serve(t);
  await visit(url + SLASH, async (page) => {
    await reads(page, "#source", /^the sample archive, mod-/);
    await stop();
    const args = ["--dat", acanim("other.dat", "sample")];
    await serve(t, { overlay: false, port: new URL(url).port, args });
    await reads(page, "#source", "other.dat");
    await page.waitForSelector("#status", { state: "hidden" });
  });
});

test("a swap of two files of equal size and time is reloaded", async (t) => {
  const overlay = fs.mkdtempSync(join(scratch, "mod-"));
  const [file, backup, spare] = ["", ".bak", ".tmp"].map((end) =>
    join(overlay, `0300002D.json${end}`),
  );
  for (const [path, frame] of [
    [file, 12],
    [backup, 13],
  ]) {
    fs.writeFileSync(path, attackingOn(frame));
    fs.utimesSync(path, 1e9, 1e9);
  }
  await visit((await serve(t, { overlay })).url + SLASH, async (page) => {
    await reads(page, "#hooks", /Attack · 12/);
    fs.renameSync(file, spare);
    fs.renameSync(backup, file);
    fs.renameSync(spare, backup);
    await reads(page, "#hooks", /Attack · 13/);
  });
});

test("a suspended program doesn't answer, until it goes on", ON_UNIX, async (t) => {
  const { url, program } = await serve(t);
  await visit(url + SLASH, async (page) => {
    await reads(page, "#status", /^watching/);
    program.kill("SIGSTOP");
    await reads(page, "#status", "doesn't answer");
    await lightIs(page, "failed");
    program.kill("SIGCONT");
    await lightIs(page, "");
  });
});

test("a file that is made readable is read", ON_UNIX, async (t) => {
  const overlay = fs.mkdtempSync(join(scratch, "mod-"));
  // Root can read any file, so the program then runs as a user who can't.
  const user = process.getuid() === 0 ? { uid: NOBODY, path: join(scratch, "acanim") } : {};
  if (user.path) fs.copyFileSync(process.env.ACANIM, user.path);
  [scratch, overlay].forEach((folder) => fs.chmodSync(folder, 0o755));
  await visit((await serve(t, { overlay, ...user })).url + SLASH, async (page) => {
    const file = join(overlay, "0300002D.json");
    fs.writeFileSync(file, attackingOn(12), { mode: 0 });
    await reads(page, "#error", /0300002D\.json: Permission denied/);
    fs.chmodSync(file, 0o644);
    await reads(page, "#hooks", /Attack · 12/);
    await lightIs(page, "");
  });
});

test("an edit that can't be played leaves no green light, and no word of no faults", async (t) => {
  const { url, overlay } = await serve(t);
  await visit(url + SLASH, async (page) => {
    const unplayable = edited("0300002D", "[0.0, 0.0, ", '["NaN", 0.0, ');
    fs.writeFileSync(join(overlay, "0300002D.json"), unplayable);
    await reads(page, "#status", "out of date");
    await lightIs(page, "failed");
    assert.doesNotMatch(await page.getAttribute("#findings", "data-empty"), /No faults/);
  });
});

test("a held item whose file is deleted is left out, and comes back with it", async (t) => {
  const overlay = fs.mkdtempSync(join(scratch, "mod-"));
  const [file, axe] = [
    join(overlay, "02000099.json"),
    edited("02000004", "0x02000004", "0x02000099"),
  ];
  fs.writeFileSync(file, axe);
  await visit(`${(await serve(t, { overlay })).url}${SLASH}&hold=02000099`, async (page) => {
    fs.rmSync(file);
    await reads(page, "#error", /the hand is empty.*0x02000099/s);
    await page.click("#rows >> text=SlashLow");
    await reads(page, "#title", "Human · SlashLow");
    fs.writeFileSync(file, axe);
    await reads(page, "#records", /In hand0x02000099/);
    await page.waitForSelector("#error", { state: "hidden" });
  });
});

const TABLET = { viewport: { width: 900, height: 700 } };
for (const device of [DESKTOP, TABLET, PHONE]) {
  test(`at ${device.viewport.width} px a message is in view, and off the picture`, async (t) => {
    const { url, overlay } = await serve(t);
    const check = async (page) => {
      fs.writeFileSync(join(overlay, "0300002D.json"), "{ ]");
      await page.waitForSelector("#error");
      const [error, stage] = await Promise.all(
        ["#error", "#stage"].map((selector) => page.locator(selector).boundingBox()),
      );
      assert.ok(error.x >= stage.x + stage.width || error.y >= stage.y + stage.height);
      assert.ok(error.y + error.height <= device.viewport.height + 1);
    };
    await visit(url + SLASH, check, device);
  });
}

const BLENDER_FILE = join(import.meta.dirname, "../corpus/blender/5_armature.glb");

for (const [kind, motion] of [
  ["a new motion", "Salute"],
  ["one that is there", "Wave"],
]) {
  test(`an import as ${kind} starts playing`, async (t) => {
    const { url, overlay } = await serve(t);
    await visit(url + SLASH, async (page) => {
      printed("import", BLENDER_FILE, "--id", "03000F00", "--motion", motion, "-o", overlay);
      const start = performance.now();
      await reads(page, "#clip-id", "0x03000F00");
      t.diagnostic(`it played ${Math.round(performance.now() - start)} ms after the import`);
      await reads(page, "#title", `Human · ${motion}`);
      assert.ok(await isPlaying(page));
    });
  });
}
