// Clothing, particles, sounds and replays in the page, and what it does when something is lacking.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertPictureChanges,
  eventually,
  frameOf,
  pageOf,
  picture,
  reads,
  visit,
} from "./browser.mjs";
import { assertNear, isNear, levelCamera, middlePixel } from "./pixels.mjs";
import { Overlay } from "./records.mjs";
import { serve } from "./server.mjs";

const [SKIN, RED, DARK_RED, BLUE] = [
  [200, 160, 120],
  [220, 30, 30],
  [90, 10, 10],
  [30, 30, 220],
];
const SLASH = ["-e", "do SwordCombat; wait 1; do SlashHigh"];

const showsColour = (page, colour) =>
  eventually(async () => isNear(await middlePixel(page), colour), true);

test("clothing, a dye and a shade are chosen, and a reload keeps them", async (t) => {
  const records = new Overlay();
  const mesh = records.mesh([
    { front: records.surface({ image: records.image([[9]], records.palette(SKIN)) }) },
  ]);
  const setup = records.setup([mesh]);
  const clothing = records.clothing(setup, mesh, { 2: [BLUE], 14: [RED, DARK_RED] });
  const { url } = await serve(t, { overlay: records.folder });
  await visit(`${url}#setup=${setup}&${levelCamera()}`, async (page) => {
    await showsColour(page, SKIN);
    await page.selectOption("#wear", clothing);
    await showsColour(page, BLUE);
    await page.getByLabel("Dye 14").check();
    await showsColour(page, RED);
    await page.fill("#shade", "1");
    await showsColour(page, DARK_RED);
    assert.match(page.url(), new RegExp(`wear=${clothing}&dye=14&shade=1`));
    await page.reload();
    await showsColour(page, DARK_RED);
    assert.ok(await page.getByLabel("Dye 14").isChecked());
    await page.selectOption("#wear", "0");
    await showsColour(page, SKIN);
  });
  const args = ["--overlay", records.folder, "--setup", setup, "--wear", clothing, "--dye", "14"];
  await visit(`${pageOf(...args)}&${levelCamera()}`, (page) => showsColour(page, RED));
});

test("scrubbing back to a time shows the same particles", () =>
  visit(pageOf(...SLASH), async (page) => {
    await page.fill("#scrubber", "47");
    const first = await picture(page);
    await page.click("#play");
    await eventually(async () => (await frameOf(page)) !== 47, true);
    await page.fill("#scrubber", "47");
    assert.ok(first === (await picture(page)));
    await page.reload();
    assert.ok(first === (await picture(page)));
  }));

for (const [fault, imageOf, finding] of [
  ["missing", (records) => records.imageOf("0x06007FFF"), /0x06007FFF/],
  ["damaged", (records) => records.image([[RED], [RED, RED]]), /0x060070\w\w.*pixels/],
]) {
  test(`a ${fault} texture costs its one surface, and is among the findings`, () => {
    const records = new Overlay();
    const surfaces = [
      records.surface({ image: imageOf(records) }),
      records.surface({ colour: BLUE }),
    ];
    const setup = records.setup([
      records.mesh(surfaces.map((front, at) => ({ front, y: -at / 10 }))),
    ]);
    return visit(
      `${pageOf("--overlay", records.folder, "--setup", setup)}&${levelCamera()}`,
      async (page) => {
        assertNear(await middlePixel(page), BLUE);
        await reads(page, "#findings", finding);
      },
    );
  });
}

/** Lists each sound that is started, as its length in tenths of a second and its gain. */
function listenToSounds() {
  window.sounds = [];
  const { connect } = AudioNode.prototype;
  AudioBufferSourceNode.prototype.connect = function (next) {
    window.sounds.push([Math.round(this.buffer.duration * 10), Number(next.gain.value.toFixed(2))]);
    return connect.call(this, next);
  };
}

test("sounds are muted at first, and play at their gain once they are turned on", () => {
  const records = new Overlay();
  const hooks = [
    { name: "sound_tweaked", sound_id: records.wave(), probability: 1, priority: 0, volume: 0.5 },
  ];
  const setup = records.setup([records.mesh([])], { hooks, time: 0.2 });
  return visit(
    pageOf("--overlay", records.folder, "--setup", setup, "-e", "wait 1"),
    async (page) => {
      const sounds = () => page.evaluate(() => window.sounds);
      await page.evaluate(listenToSounds);
      await page.click("#play");
      await eventually(async () => (await frameOf(page)) > 10, true);
      assert.deepEqual(await sounds(), []);
      await page.keyboard.press("m");
      await eventually(async () => (await sounds())[0], [1, 0.5]);
      assert.equal(await page.getAttribute("#sound", "aria-pressed"), "true");
    },
  );
});

test("without WebGL the page says so, and the timeline works", () =>
  visit(pageOf(...SLASH), async (page) => {
    await page.addInitScript(() => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind) {
        return kind === "2d" ? getContext.call(this, kind) : null;
      };
    });
    await page.reload();
    await reads(page, "#no-picture:visible", /needs WebGL 2/);
    await page.click("#hooks >> text=Attack · 15");
    await reads(page, "#position", /0x0300002D frame 15/);
    await page.keyboard.press("+");
    await page.click("#play");
    await eventually(async () => (await frameOf(page)) > 50, true);
  }));

test("a lost context is told of, and the picture comes back with it", () =>
  visit(pageOf(...SLASH), async (page) => {
    await page.fill("#scrubber", "47");
    const before = await picture(page);
    const loser = await page
      .locator("#stage")
      .evaluateHandle((stage) => stage.getContext("webgl2").getExtension("WEBGL_lose_context"));
    await loser.evaluate((it) => it.loseContext());
    await reads(page, "#no-picture:visible", /taken WebGL away/);
    await page.click("#next");
    await page.click("#previous");
    await loser.evaluate((it) => it.restoreContext());
    await page.waitForSelector("#no-picture", { state: "hidden" });
    assert.ok(before === (await picture(page)));
  }));

test("a replay is written as one page, with what happens on its lanes", () =>
  visit(pageOf("--replay"), async (page) => {
    await reads(page, "#title", "Replay of the town square");
    await reads(page, "#commands", /appears/);
    await assertPictureChanges(page, () => page.fill("#scrubber", "120"));
  }));

test("the workbench goes from a replay to a motion, and back", async (t) => {
  await visit((await serve(t, { args: ["--replay"] })).url, async (page) => {
    await reads(page, "#title", "Replay of the town square");
    await page.keyboard.press("Space");
    await page.click("#rows >> text=Wave");
    await reads(page, "#title", "Human · Wave");
    await page.click("#rows >> text=A replay of the town square");
    await reads(page, "#title", "Replay of the town square");
  });
});
