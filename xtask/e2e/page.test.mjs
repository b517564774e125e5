// The player, in the page that `view -o` writes.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch } from "./acanim.mjs";
import {
  assertPictureChanges,
  cameraOf,
  drag,
  eventually,
  frameOf,
  isPlaying,
  middleOf,
  pageOf,
  picture,
  reads,
  visit,
} from "./browser.mjs";

const SCRIPT =
  "do RunForward; do TurnRight; wait 1; stop-all; do Sitting; wait 2; stop Sitting; wait 1.5; do Cheer; wait 0.1";
const SLASH = "do SwordCombat; wait 1; do SlashHigh";

test("it opens playing, under a heading in words", () =>
  visit(pageOf("-e", "do Wave").replace("#t=0", ""), async (page) => {
    await eventually(async () => (await frameOf(page)) > 0, true);
    await reads(page, "#title", "Human · Wave");
    await reads(page, "#clips", /Wave · 0x03/);
  }));

test("scrubbing changes the picture and the state", () =>
  visit(pageOf("-e", SCRIPT), async (page) => {
    const first = await picture(page);
    await assertPictureChanges(page, () => page.fill("#scrubber", "15"));
    await reads(page, "#cycle", "RunForward ×1");
    await reads(page, "#modifiers", "TurnRight ×1");
    await assertPictureChanges(page, () => page.click("#ruler", { position: { x: 300, y: 10 } }));
    await page.fill("#scrubber", "45");
    await reads(page, "#pending", "Sitting (1 clip)");
    await page.fill("#scrubber", "0");
    assert.ok(first === (await picture(page)));
  }));

test("frames, speed and play work by mouse and by keyboard", () =>
  visit(pageOf("-e", SCRIPT), async (page) => {
    await page.click("#next");
    await page.keyboard.press("Shift+ArrowRight");
    await page.keyboard.press("ArrowLeft");
    await page.click("#previous");
    assert.equal(await frameOf(page), 29);
    await page.keyboard.press("[");
    assert.equal(await page.inputValue("#speed"), "0.5");
    // The button that was clicked last has the focus, and Space must not press it.
    await page.keyboard.press("Space");
    assert.ok(await isPlaying(page));
    await eventually(async () => (await frameOf(page)) > 32, true);
    await page.click("#play");
    assert.ok(!(await isPlaying(page)));
  }));

test("a click anywhere on a hook's label goes to its frame, whose text can be copied", () =>
  visit(pageOf("-e", SLASH), async (page) => {
    await page.click("#hooks >> text=Attack · 15", { position: { x: 60, y: 8 } });
    await reads(page, "#position", /0x0300002D frame 15/);
    await reads(page, "#events", /Attack.*part_index=15/);
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.getByLabel("Copy the Attack hook").click();
    await eventually(
      () => page.evaluate(() => navigator.clipboard.readText()),
      /^0x0300002D frame 15: Attack part_index=15/,
    );
  }));

test("the door's two hooks differ", () =>
  visit(pageOf("--setup", "02000002", "-e", "do On; wait 1.5; do Off"), (page) =>
    reads(page, "#hooks", /Ethereal on.*Ethereal off/),
  ));

test("each of the door's two hooks on one frame leads to its own moment", () =>
  visit(pageOf("--setup", "02000002", "-e", "do On; wait 1.5; do Off"), async (page) => {
    for (const [way, label] of [
      ["backwards", /Ethereal off/],
      ["forwards", /Ethereal on/],
    ]) {
      await page.locator(".hook", { hasText: way }).getByText("frame 1").click();
      await reads(page, "#events", label);
    }
  }));

test("a hook's frame is shown even if playback steps over it", () =>
  visit(pageOf("-e", `${SLASH} 2`), async (page) => {
    for (const selector of ["#animations >> text=frame 15", "#hooks >> text=Attack · 15"]) {
      await page.click(selector);
      await reads(page, "#keyframe", "15");
      // The slider's frame is the same, and shows the keyframe that playback does.
      await assertPictureChanges(page, () => page.dispatchEvent("#scrubber", "input"));
      await reads(page, "#keyframe", "14");
    }
  }));

test("the links around an action have their own names", () =>
  visit(pageOf("-e", "do WalkForward; wait 1; do Wave; wait 3"), async (page) => {
    await page.fill("#scrubber", "31");
    await reads(page, "#clip-name", "to Ready");
  }));

test("a long list of what is pending isn't cut off", () =>
  visit(pageOf("-e", "do Wave;".repeat(6)), async (page) => {
    const fits = (it) => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight;
    await reads(page, "#pending", /(Wave.*){6}/);
    assert.ok(await page.locator("#pending").evaluate(fits));
  }));

/** The share of the picture that isn't the cool grey of the floor and the sky. */
const figureShare = (page) =>
  page.locator("#stage").evaluate((stage) => {
    const copy = new OffscreenCanvas(stage.width, stage.height).getContext("2d");
    copy.drawImage(stage, 0, 0);
    const { data } = copy.getImageData(0, 0, stage.width, stage.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4)
      count += Math.abs(data[at + 2] - data[at] - 20) > 15;
    return count / (stage.width * stage.height);
  });

test("the wheel beside the object brings it closer, while the camera follows it", () =>
  visit(pageOf("-e", "wait 1"), async (page) => {
    const [before, [x, y]] = [await figureShare(page), await middleOf(page, "#stage")];
    await page.mouse.move(x + 250, y - 100);
    for (let turn = 0; turn < 20; turn++) await page.mouse.wheel(0, -120);
    await eventually(() => cameraOf(page)[2], 0.5);
    assert.ok((await figureShare(page)) > 4 * before);
  }));

test("links, cycles, reversed clips and refusals are told apart", () =>
  visit(pageOf("-e", SCRIPT), async (page) => {
    const count = (selector) => page.locator(selector).count();
    assert.deepEqual(
      await Promise.all(["#clips .link", "#clips .reversed", "#commands .failed"].map(count)),
      [4, 1, 1],
    );
    await reads(page, "#findings", /do Cheer \(refused\).*\w+ \(code 0x/s);
    await reads(page, "#completions", /Sitting done/);
    assert.doesNotMatch(await page.textContent("#hooks"), /AnimationDone/);
  }));

test("the camera orbits, pans, zooms by the size of a scroll, and resets", () =>
  visit(pageOf("-e", SCRIPT), async (page) => {
    const first = await picture(page);
    await assertPictureChanges(page, () => page.keyboard.press("a"));
    await assertPictureChanges(page, () => drag(page, "#stage", [80, 20]));
    await assertPictureChanges(page, () => drag(page, "#stage", [0, 80], "right"));
    await eventually(() => cameraOf(page)[5] > 0, true);
    await page.mouse.move(...(await middleOf(page, "#stage")));
    const zoomOf = async (scroll) => {
      const before = cameraOf(page)[2];
      await page.mouse.wheel(0, scroll);
      await eventually(() => cameraOf(page)[2] > before, true);
      return Math.log(cameraOf(page)[2] / before);
    };
    assert.equal(Math.round((await zoomOf(100)) / (await zoomOf(5))), 20);
    await page.click("#reset");
    assert.ok(first === (await picture(page)));
    await page.click("#follow");
    await page.fill("#scrubber", "30");
    await assertPictureChanges(page, () => page.keyboard.press("f"));
  }));

test("a reload keeps the place and the camera", () =>
  visit(pageOf("-e", SCRIPT), async (page) => {
    await page.fill("#scrubber", "50");
    await page.keyboard.press("d");
    const before = await picture(page);
    await page.reload();
    await eventually(() => frameOf(page), 50);
    assert.ok(before === (await picture(page)));
  }));

for (const [name, args] of Object.entries({
  door: ["--setup", "02000002"],
  windmill: ["--setup", "02000003"],
  "bare root": ["--table", "09000001"],
  "bare animation": ["--animation", "0300002D"],
})) {
  test(`the ${name} moves`, () =>
    visit(pageOf(...args), (page) =>
      assertPictureChanges(page, () => page.fill("#scrubber", "22")),
    ));
}

test("a file's name stays text", { skip: process.platform === "win32" }, () => {
  const name = "<!--<script><img src=x onerror=alert(1)>&amp;.txt";
  writeFileSync(join(scratch, name), "wait 0.1");
  return visit(pageOf(join(scratch, name)), (page) =>
    reads(page, "#source", `the sample archive, ${name}`),
  );
});
