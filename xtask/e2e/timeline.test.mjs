// The lanes of a long recording, and the player on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  assertPictureChanges,
  drag,
  eventually,
  frameOf,
  middleOf,
  pageOf,
  visit,
} from "./browser.mjs";

const FIVE_MINUTES = ["-e", "do RunForward; do TurnRight; wait 300"];

const scrollOf = (page) => page.locator("#scroller").evaluate((lanes) => lanes.scrollLeft);

async function goToTime(page, time) {
  await page.fill("#time", time);
  await page.keyboard.press("Enter");
}

/** The corners that one frame draws, and the elements that the page then has. */
const workOfAFrame = (page) =>
  page.evaluate(() => {
    const gl = document.getElementById("stage").getContext("webgl2");
    let corners = 0;
    gl.drawArrays = (_mode, _first, count) => (corners += count);
    gl.drawElements = (_mode, count) => (corners += count);
    document.getElementById("next").click();
    delete gl.drawArrays;
    delete gl.drawElements;
    return { corners, elements: document.querySelectorAll("*").length };
  });

/** The labels on the lanes whose text is wider than their box, or runs past the lanes' end. */
const cutLabels = (page) =>
  page.locator("#ruler div, .mark, .bar").evaluateAll((labels) => {
    const end = document.getElementById("lanes").getBoundingClientRect().right;
    const isCut = (it) =>
      it.scrollWidth > it.clientWidth + 1 || it.getBoundingClientRect().right > end + 2;
    return labels.filter((it) => it.textContent && isCut(it)).map((it) => it.textContent);
  });

test("a frame is as much work after five minutes as at the start", () =>
  visit(pageOf(...FIVE_MINUTES), async (page) => {
    await goToTime(page, "10");
    const early = await workOfAFrame(page);
    await goToTime(page, "4:59");
    assert.equal(await frameOf(page), 299 * 30);
    const late = await workOfAFrame(page);
    for (const [what, count] of Object.entries(early))
      assert.ok(count > 0 && late[what] < 1.2 * count, `${what}: ${count}, then ${late[what]}`);
  }));

test("a long timeline can be read and moved through", () =>
  visit(pageOf(...FIVE_MINUTES), async (page) => {
    await goToTime(page, "200");
    const [label, lanes] = [page.locator("#clips span"), page.locator("#scroller")];
    assert.equal(Math.round((await label.boundingBox()).x - (await lanes.boundingBox()).x), 0);
    await page.keyboard.press(".");
    assert.match(await page.textContent("#position"), /frame (5|15)$/);
    assert.ok((await frameOf(page)) - 6000 <= 10);

    await page.mouse.move(...(await middleOf(page, "#scroller")));
    const before = await scrollOf(page);
    await page.mouse.wheel(3000, 0);
    await eventually(() => scrollOf(page), before + 3000);
    await assertPictureChanges(page, () => drag(page, "#stage", [60, 0]));
    assert.equal(await scrollOf(page), before + 3000);

    await page.click("#zoom-fit");
    assert.match(await page.textContent("#ruler"), /^0 s50 s100 s150 s200 s250 s$/);
    assert.deepEqual(await cutLabels(page), []);
  }));

test("a drag past the lanes' edge scrolls them by time, and not by each move", () =>
  visit(pageOf(...FIVE_MINUTES), async (page) => {
    const { x, y, width } = await page.locator("#scroller").boundingBox();
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    await page.mouse.move(x + width - 20, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + width + 10, y + 10, { steps: 15 });
    assert.equal(await scrollOf(page), 0);
    await page.clock.runFor(250);
    const scrolled = await scrollOf(page);
    assert.ok(scrolled > 0 && scrolled < 100, `${scrolled} px`);
  }));

test("the lanes go back with the cursor when a long script loops", () =>
  visit(pageOf("--fps", "240", "-e", "wait 30"), async (page) => {
    await page.keyboard.press("End");
    await page.keyboard.press("Space");
    await eventually(async () => (await frameOf(page)) < 3000, true);
    await page.keyboard.press("Space");
    const [cursor, lanes] = await Promise.all(
      ["#cursor", "#scroller"].map((selector) => page.locator(selector).boundingBox()),
    );
    assert.ok(cursor.x >= lanes.x - 1 && cursor.x <= lanes.x + lanes.width);
  }));

test("no label of the tour is cut off", () =>
  visit(pageOf(), async (page) => {
    for (const button of ["#zoom-in", "#zoom-out", "#zoom-out", "#zoom-fit"]) {
      await page.click(button);
      assert.deepEqual(await cutLabels(page), []);
    }
  }));

/** Moves fingers along a level line, from the first offsets from an element's middle to the second. */
async function touch(page, selector, from, to) {
  const [x, y] = await middleOf(page, selector);
  const session = await page.context().newCDPSession(page);
  const send = (type, offsets) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: offsets.map((offset, id) => ({ x: x + offset, y, id })),
    });
  await send("touchStart", from);
  await send("touchMove", to);
  await send("touchEnd", []);
}

test("fingers zoom the picture, and zoom and scroll the lanes", () =>
  visit(
    pageOf(),
    async (page) => {
      const widthOfLanes = async () => (await page.locator("#lanes").boundingBox()).width;
      await assertPictureChanges(page, () => touch(page, "#stage", [-30, 30], [-60, 60]));
      await touch(page, "#scroller", [100], [-100]);
      await eventually(() => scrollOf(page), 200);
      const before = await widthOfLanes();
      await touch(page, "#scroller", [-30, 30], [-60, 60]);
      await eventually(async () => Math.round((await widthOfLanes()) / before), 2);
      await page.tap("#zoom-out");
      assert.equal(Math.round((await widthOfLanes()) / before), 1);
      assert.equal(await frameOf(page), 0);
      assert.match(await page.innerText("#hint"), /^Drag to orbit · pinch/);
    },
    PHONE,
  ));
