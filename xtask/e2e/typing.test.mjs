// What is typed into the live page is kept, understood, or answered in plain words.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, reads, visit } from "./browser.mjs";
import { serve } from "./server.mjs";
import { SLASH, attackingOn, pick, playScript } from "./workbench.mjs";

const MINE = "do Wave # mine";

const scriptIs = (page, expected) => eventually(() => page.inputValue("#script"), expected);
const focusOf = (page) => page.evaluate(() => document.activeElement.id);

test("a script that hasn't been played outlasts a click on a motion, and a reload", async (t) => {
  await visit((await serve(t)).url + SLASH, async (page) => {
    await page.fill("#script", MINE);
    await pick(page, "slashlow");
    await reads(page, "#title", "Human · SlashLow");
    assert.equal(await page.inputValue("#script"), MINE);
    await page.reload();
    await reads(page, "#title", "Human · SlashLow");
    assert.deepEqual(
      [await page.inputValue("#script"), await page.inputValue("#search")],
      [MINE, "slashlow"],
    );
    await page.click("#swap-script");
    await scriptIs(page, /do SlashLow/);
  });
});

test("a key that is pressed while it is hidden doesn't replace it", async (t) => {
  await visit((await serve(t)).url + SLASH, async (page) => {
    await page.fill("#script", MINE);
    await page.click("#swap-script");
    await page.press("#script", "x");
    await page.click("#swap-script");
    await scriptIs(page, MINE);
  });
});

test("one that has been played is a click away", async (t) => {
  await visit((await serve(t)).url + SLASH, async (page) => {
    await playScript(page, MINE);
    await reads(page, "#title", "Human · Wave");
    await pick(page, "slashlow");
    await scriptIs(page, /do SlashLow/);
    await page.click("#swap-script");
    await scriptIs(page, MINE);
  });
});

test("a time that is being typed outlasts a saved file", async (t) => {
  const { url, overlay } = await serve(t);
  await visit(url + SLASH, async (page) => {
    await page.keyboard.type("t0.");
    writeFileSync(join(overlay, "0300002D.json"), attackingOn(12));
    await reads(page, "#hooks", /Attack · 12/);
    assert.equal(await page.inputValue("#time"), "0.");
  });
});

test("an animation's own script plays the animation, and one with motions the table", async (t) => {
  await visit(`${(await serve(t)).url}#animation=0300002D`, async (page) => {
    await playScript(page, "wait 3");
    await reads(page, "#duration", "/ 3.000 s");
    await reads(page, "#title", "Human · animation 0x0300002D");
    await playScript(page, "do Wave");
    await reads(page, "#title", "Human · Wave");
    assert.doesNotMatch(page.url(), /animation=/);
  });
});

test("the search finds hooks", async (t) => {
  await visit((await serve(t)).url, async (page) => {
    await page.fill("#search", "attack");
    await reads(page, "#rows", /^SwordCombat.*SlashHigh.*SlashLow.*SlashMed/);
    await page.fill("#search", "ethereal");
    await reads(page, "#rows", /^0x03000100 Ethereal$/);
  });
});

test("a bad In hand is answered in plain words", async (t) => {
  await visit((await serve(t)).url + SLASH, async (page) => {
    await page.fill("#hold", "axe");
    await page.keyboard.press("Enter");
    await reads(page, "#error-text", /^In hand: "axe" isn't an id/);
  });
});

test("the script box is near by keyboard", async (t) => {
  await visit((await serve(t)).url + SLASH, async (page) => {
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    assert.equal(await focusOf(page), "script");
    await page.click("#tab-animations");
    let tabs = 0;
    for (; (await focusOf(page)) !== "script"; tabs++) await page.keyboard.press("Tab");
    assert.ok(tabs <= 5, `${tabs} Tabs`);
    await page.click("#next");
    await page.keyboard.press("e");
    assert.equal(await focusOf(page), "script");
  });
});
