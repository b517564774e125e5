import assert from "node:assert/strict";
import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { acanim, scratch } from "./acanim.mjs";

const SCRIPT =
  "do RunForward; do TurnRight; wait 1; stop-all; do Sitting; wait 2; stop Sitting; wait 1.5; do Cheer";

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  return (
    process.env.CHROMIUM ??
    onPath.find(existsSync) ??
    assert.fail("install Chromium, or set CHROMIUM to its path")
  );
}

let browser;
before(async () => (browser = await chromium.launch({ executablePath: findChromium() })));
after(() => browser?.close());

/** Opens a page from disk and runs `check` on it. An error or a request for anything else fails the test. */
async function withPage(args, check) {
  const url = pathToFileURL(acanim("page.html", "view", ...args)).href;
  const [page, trouble] = [await browser.newPage(), []];
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => request.url() !== url && trouble.push(request.url()));
  await page.goto(url);
  await check(page);
  await page.close();
  assert.deepEqual(trouble, []);
}

const picture = (page) => page.locator("#stage").evaluate((canvas) => canvas.toDataURL());
const frameOf = async (page) => Number(await page.inputValue("#scrubber"));

async function assertPictureChanges(page, action) {
  const before = await picture(page);
  await action();
  assert.ok(before !== (await picture(page)), `the picture is the same after ${action}`);
}

test("scrubbing changes the picture and the state", () =>
  withPage(["-e", SCRIPT], async (page) => {
    const first = await picture(page);
    await assertPictureChanges(page, () => page.fill("#scrubber", "15"));
    assert.equal(await page.textContent("#cycle"), "RunForward ×1");
    assert.equal(await page.textContent("#modifiers"), "TurnRight ×1");
    await assertPictureChanges(page, () => page.click("#ruler", { position: { x: 300, y: 10 } }));
    await page.fill("#scrubber", "45");
    assert.equal(await page.textContent("#pending"), "Sitting (1 clip)");
    await page.fill("#scrubber", "0");
    assert.ok(first === (await picture(page)));
  }));

test("single frames, speed and play work by mouse and by keyboard", () =>
  withPage(["-e", SCRIPT], async (page) => {
    await page.click("#next");
    await page.keyboard.press("Shift+ArrowRight");
    await page.keyboard.press("ArrowLeft");
    await page.click("#previous");
    assert.equal(await frameOf(page), 29);
    await page.keyboard.press("[");
    assert.equal(await page.inputValue("#speed"), "0.5");
    await page.keyboard.press("Space");
    await page.waitForFunction(() => document.getElementById("scrubber").value > 32);
    await page.click("#play");
    assert.equal(await page.textContent("#play"), "Play");
  }));

test("the camera orbits, zooms and follows", () =>
  withPage(["-e", SCRIPT], async (page) => {
    await assertPictureChanges(page, () => page.keyboard.press("a"));
    await assertPictureChanges(page, () => page.keyboard.press("+"));
    await page.mouse.move(300, 200);
    await page.mouse.down();
    await assertPictureChanges(page, () => page.mouse.move(400, 220, { steps: 3 }));
    await page.mouse.up();
    await page.uncheck("#follow");
    await page.fill("#scrubber", "30");
    await assertPictureChanges(page, () => page.keyboard.press("f"));
  }));

test("the lanes tell links, cycles, reversed clips and refusals apart", () =>
  withPage(["-e", SCRIPT], async (page) => {
    const count = (selector) => page.locator(selector).count();
    assert.deepEqual(
      await Promise.all(
        ["#clips .link", "#clips .cycle", "#clips .reversed", "#commands .failed"].map(count),
      ),
      [4, 3, 1, 1],
    );
    assert.match(await page.textContent("#hooks"), /SoundTable/);
    assert.match(await page.textContent("#completions"), /Sitting/);
  }));

for (const [name, args] of Object.entries({
  door: ["--setup", "02000002"],
  windmill: ["--setup", "02000003"],
  "bare root": ["--table", "09000001"],
})) {
  test(`the ${name} moves`, () =>
    withPage(args, (page) => assertPictureChanges(page, () => page.fill("#scrubber", "35"))));
}

test("a file's name stays text", { skip: process.platform === "win32" }, () => {
  const name = "<!--<script><img src=x onerror=alert(1)>&amp;.txt";
  writeFileSync(join(scratch, name), "wait 0.1");
  return withPage([join(scratch, name)], async (page) =>
    assert.equal(await page.textContent("#source"), `the sample archive, ${name}`),
  );
});
