// Hooks are edited in the page, and each edit is in the overlay's file at once.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, middleOf, reads, visit } from "./browser.mjs";
import { serve } from "./server.mjs";
import { SLASH, attackingOn } from "./workbench.mjs";

const FILE = "0300002D.json";

const hooksOn = (overlay, frame) =>
  JSON.parse(readFileSync(join(overlay, FILE))).frames[frame].hooks;

/** Drags a hook's mark by so many frames of the recording, and doesn't let go. */
async function dragBy(page, label, frames) {
  const [x, y] = await middleOf(page, `#hooks >> text=${label}`);
  const { width } = await page.locator("#lanes").boundingBox();
  const count = Number(await page.getAttribute("#scrubber", "max")) + 1;
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + (frames * width) / count, y, { steps: 3 });
}

async function save(page) {
  await page.click("#hook-save");
  await page.waitForSelector("#hook-dialog", { state: "hidden" });
}

test("a hook is dragged to another frame, and the keys undo and redo that", async (t) => {
  const { url, overlay } = await serve(t);
  await visit(url + SLASH, async (page) => {
    await dragBy(page, "Attack · 15", -3);
    await reads(page, ".ghost", "to frame 12");
    await reads(page, "#keyframe", "12");
    assert.deepEqual(readdirSync(overlay), []);
    await page.mouse.up();
    await reads(page, "#hooks", /Attack · 12/);
    assert.deepEqual([hooksOn(overlay, 12)[0].name, hooksOn(overlay, 15)], ["attack", []]);

    await page.keyboard.press("Control+z");
    await reads(page, "#hooks", /Attack · 15/);
    assert.deepEqual(readdirSync(overlay), []);
    await page.reload();
    await page.waitForSelector("#redo:enabled");
    await page.keyboard.press("Control+Shift+z");
    await reads(page, "#hooks", /Attack · 12/);
  });
});

test("a click on a mark, and a drag that Escape ends, write nothing", async (t) => {
  const { url, overlay } = await serve(t);
  await visit(url + SLASH, async (page) => {
    await page.click("#hooks >> text=Attack · 15");
    await dragBy(page, "Attack · 15", 2);
    await page.keyboard.press("Escape");
    await page.mouse.up();
    // Edits go in order, so this one's answer comes after any other's.
    await page.keyboard.press("Control+z");
    await reads(page, "#error", /can't undo: there is no edit left/);
    assert.deepEqual(readdirSync(overlay), []);
  });
});

test("a hook is added at the cursor, changed and deleted", async (t) => {
  const { url, overlay } = await serve(t);
  await visit(`${url}#animation=0300002D&t=0.1`, async (page) => {
    await page.keyboard.press("h");
    await page.getByLabel("Type").selectOption("Luminous");
    await page.getByLabel("time", { exact: true }).fill("0,25");
    await page.keyboard.press("Enter");
    await reads(page, "#hook-error", /^time is "0,25", and has to be a number/);
    await page.getByLabel("time", { exact: true }).fill(" 0.25");
    await save(page);
    await reads(page, "#hooks", /Luminous · 3/);
    const added = { name: "luminous", start: 0, end: 1, time: 0.25, direction: 0 };
    assert.deepEqual(hooksOn(overlay, 3), [added]);

    await page.getByLabel("Change the Luminous hook on frame 3").click();
    await page.fill("#hook-frame", "4");
    await page.selectOption("#hook-direction", "forwards only");
    await save(page);
    assert.deepEqual(hooksOn(overlay, 4), [{ ...added, direction: 1 }]);

    await page.getByLabel("Delete the Luminous hook on frame 4").click();
    await eventually(() => hooksOn(overlay, 4), []);
    await page.click("#undo");
    await reads(page, "#hooks", /Luminous · 4/);
  });
});

test("a hook of every type can be added as the dialog offers it", async (t) => {
  const { url, overlay } = await serve(t);
  await visit(`${url}#setup=02000002&animation=03000100&t=0.1`, async (page) => {
    const types = await page
      .locator("#hook-type option")
      .evaluateAll((all) => all.map((it) => it.value));
    for (const type of types) {
      await page.getByLabel("Add a hook to 0x03000100").click();
      await page.selectOption("#hook-type", type);
      await save(page);
    }
    const { hooks } = JSON.parse(readFileSync(join(overlay, "03000100.json"))).frames[3];
    assert.deepEqual([hooks.map((hook) => hook.name), types.length], [types, 26]);
  });
});

test("a file that is saved elsewhere while the dialog is open stays", async (t) => {
  const { url, overlay } = await serve(t);
  await visit(url + SLASH, async (page) => {
    await page.getByLabel("Change the Attack hook on frame 15").click();
    await page.getByLabel("radius").fill("3");
    writeFileSync(join(overlay, FILE), attackingOn(12));
    await reads(page, "#hooks", /Attack · 12/);
    await page.click("#hook-save");
    await reads(page, "#hook-error", /changed elsewhere/);
    assert.equal(await page.getByLabel("radius").inputValue(), "3");
    assert.equal(readFileSync(join(overlay, FILE), "utf8"), attackingOn(12));
  });
});

test("without an overlay the page offers no edits, and says how to get them", async (t) => {
  await visit((await serve(t, { overlay: false })).url + SLASH, async (page) => {
    assert.ok(await page.isVisible("#editing-hint"));
    assert.equal(await page.getByLabel(/^(Add a|Change the|Delete the)/).count(), 0);
  });
});
