// The live page, as a modder uses it.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { acanim, scratch } from "./acanim.mjs";
import {
  PHONE,
  assertPictureChanges,
  cameraOf,
  drag,
  eventually,
  frameOf,
  isPlaying,
  picture,
  reads,
  visit,
} from "./browser.mjs";
import { printed, serve } from "./server.mjs";
import { SLASH, attackingOn, pick, playScript } from "./workbench.mjs";

const MARKUP = "<img src=x onerror=alert(1)>";

test("find the slash, save it, move its hook, and see it with the same camera and place", async (t) => {
  const { url, overlay } = await serve(t);
  const file = join(overlay, "0300002D.json");
  await visit(url, async (page) => {
    assert.ok(await isPlaying(page));
    await pick(page, "slash");
    await reads(page, "#title", "Human · SlashHigh");
    await page.click("#hooks >> text=Attack · 15");
    await assertPictureChanges(page, () => drag(page, "#stage", [70, 30]));
    const [frame, before] = [await frameOf(page), await picture(page)];
    const assertShows = async (hook) => {
      await reads(page, "#hooks", hook);
      assert.equal(await frameOf(page), frame);
      assert.ok(before === (await picture(page)));
    };

    const saving = page.waitForEvent("download");
    await page.getByLabel("Save 0300002D.json").click();
    const download = await saving;
    assert.equal(download.suggestedFilename(), "0300002D.json");
    const saved = readFileSync(await download.path());
    assert.deepEqual(saved, printed("show", "0300002D"));

    writeFileSync(file, attackingOn(12, saved));
    await assertShows(/Attack · 12/);
    writeFileSync(`${file}~`, attackingOn(13, saved));
    renameSync(`${file}~`, file);
    await assertShows(/Attack · 13/);
    rmSync(file);
    await assertShows(/Attack · 15/);
  });
});

test("a broken file shows its error as text, over the last good picture", async (t) => {
  const { url, overlay } = await serve(t);
  const file = join(overlay, "0300002D.json");
  await visit(url + SLASH, async (page) => {
    const before = await picture(page);
    writeFileSync(file, attackingOn(12).replace('"radius"', `"${MARKUP}"`));
    await reads(page, "#error", /0300002D\.json: line 1.*<img src=x onerror=alert\(1\)>/s);
    assert.ok(await page.isVisible("#error"));
    assert.ok(before === (await picture(page)));

    writeFileSync(file, attackingOn(29));
    await page.waitForSelector("#error", { state: "hidden" });
    await reads(page, "#findings", /warning: .*Attack.*0x0300002D/);
  });
});

test("a script plays, and a mistake in it is told as text", async (t) => {
  await visit((await serve(t)).url + SLASH, async (page) => {
    await playScript(page, `wait 1\n${MARKUP}`);
    await reads(page, "#script-error", /line 2.*<img/s);
    await reads(page, "#title", "Human · SlashHigh");
    const script = `do Wave # ${MARKUP} &t=1 +100%`;
    await playScript(page, script);
    await reads(page, "#title", "Human · Wave");
    assert.ok(await page.isHidden("#script-error"));
    await page.reload();
    await eventually(() => page.inputValue("#script"), script);
  });
});

test("objects, tables, animations and items are a click away, and Back undoes each", async (t) => {
  await visit((await serve(t)).url + SLASH, async (page) => {
    await page.click("#tab-objects");
    await assertPictureChanges(page, () => page.getByLabel("Hold 0x02000003").click());
    assert.equal(await page.inputValue("#hold"), "0x02000003");
    await pick(page, "09000002");
    await reads(page, "#ids", /setup 0x02000002 · table 0x09000002/);
    await pick(page, "0300002e");
    await reads(page, "#title", "Human · animation 0x0300002E");
    await pick(page, "windmill");
    await reads(page, "#title", "Windmill");
    for (const title of [/animation 0x0300002E/, /^Door/, /SlashHigh/]) {
      await page.goBack();
      await reads(page, "#title", title);
    }
  });
});

test("a link comes back to what was shown", async (t) => {
  await visit((await serve(t)).url, async (page) => {
    await pick(page, "slashlow");
    await reads(page, "#title", "Human · SlashLow");
    await page.click("#hooks >> text=Attack · 15");
    await page.keyboard.press("+");
    await eventually(() => cameraOf(page).length, 6);
    await visit(page.url(), async (other) => {
      await reads(other, "#title", "Human · SlashLow");
      assert.equal(await frameOf(other), await frameOf(page));
      await eventually(() => cameraOf(other), cameraOf(page));
    });
  });
});

test("the page outlasts a restart of the program", async (t) => {
  const { url, overlay, stop } = await serve(t);
  await visit(url + SLASH, async (page) => {
    await stop();
    await reads(page, "#status", "not connected");
    writeFileSync(join(overlay, "0300002D.json"), attackingOn(12));
    await serve(t, { overlay, port: new URL(url).port });
    await reads(page, "#hooks", /Attack · 12/);
    assert.equal(await frameOf(page), 39);
  });
});

test("at 390 px nothing sticks out, and every control is large enough for a finger", async (t) => {
  const check = async (page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    await page.getByLabel("Change the Attack hook").tap();
    const small = await page
      .locator("button:visible, select:visible, input:visible")
      .evaluateAll((all) => all.filter((it) => it.offsetHeight < 44).map((it) => it.outerHTML));
    assert.deepEqual(small, []);
    await page.tap("#hook-cancel");
    await page.tap("#rows >> text=SlashLow");
    await reads(page, "#title", "Human · SlashLow");
    assert.ok((await page.locator("#stage").boundingBox()).y >= 0);
  };
  await visit(`${(await serve(t)).url}${SLASH}&wear=1000F002`, check, PHONE);
});

/** The sample, with so many copies of some of its records under new ids. */
function archiveWith(copies) {
  const folder = mkdtempSync(join(scratch, "copies-"));
  for (const [id, count] of Object.entries(copies)) {
    const [bytes, first] = [printed("extract", id), parseInt(`${id.slice(0, 2)}001000`, 16)];
    for (let copy = first; copy < first + count; copy++) {
      bytes.writeUInt32LE(copy);
      writeFileSync(join(folder, `${copy.toString(16).padStart(8, "0")}.bin`), bytes);
    }
  }
  return acanim("crowded.dat", "pack", folder);
}

test("of thousands of records, only the rows in view have elements", async (t) => {
  const archive = archiveWith({ "02000004": 5000, "09000002": 100 });
  await visit((await serve(t, { args: ["--dat", archive] })).url + SLASH, async (page) => {
    await reads(page, "#count-objects", /^5,\d{3}$/);
    await page.click("#tab-objects");
    await page.locator("#list").evaluate((list) => (list.scrollTop = list.scrollHeight / 2));
    await reads(page, "#rows", /0x02001[9A][0-9A-F]{2}/);
    assert.ok((await page.locator(".row").count()) < 50);
    await page.fill("#search", "0200238");
    await reads(page, "#count-objects", "8");
    await page.click("#rows >> text=0x02002387");
    await reads(page, "#title", "Object 0x02002387");
  });
});
