// Opens pages in Chromium, and reads them as a user would.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { acanim } from "./acanim.mjs";
import { launchChromium } from "./chromium.mjs";

/** How long anything may take. It is there to end a test that has failed, and says nothing of speed. */
const PATIENCE_MILLISECONDS = 60_000;

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser?.close());

/** A page that lasts until the file's tests are over. */
export const openPage = (device) => browser.newPage(device);

/** Runs `check` on a page. An error in its code, or a request for anything that isn't under its address, fails the test. */
export async function visit(url, check, device = DESKTOP) {
  const [page, trouble] = [await browser.newPage(device), []];
  const isOwn = (request) => request.url().startsWith(url.split("#")[0]);
  page.setDefaultTimeout(PATIENCE_MILLISECONDS);
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("request", (request) => isOwn(request) || trouble.push(request.url()));
  try {
    await page.goto(url);
    await page.waitForSelector("#ruler div");
    await check(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(trouble, []);
}

/** The address of the page that `view -o` writes, paused at its start. */
export const pageOf = (...args) =>
  `${pathToFileURL(acanim("page.html", "view", ...args)).href}#t=0`;

/** Waits until `read` gives what is expected, which may be a pattern. */
export async function eventually(read, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (const end = Date.now() + PATIENCE_MILLISECONDS; ; await sleep(25)) {
    try {
      return check(await read(), expected);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export const reads = (page, selector, expected) =>
  eventually(() => page.textContent(selector), expected);

export const frameOf = async (page) => Number(await page.inputValue("#scrubber"));

export const isPlaying = async (page) =>
  (await page.getAttribute("#play", "aria-label")) === "Pause";

export const picture = (page) => page.locator("#stage").evaluate((canvas) => canvas.toDataURL());

export async function assertPictureChanges(page, action) {
  const before = await picture(page);
  await action();
  await eventually(async () => before !== (await picture(page)), true);
}

/** The camera in the address, as yaw, pitch, distance and offset. It is empty until the camera is moved. */
export const cameraOf = (page) =>
  new URLSearchParams(new URL(page.url()).hash.slice(1)).get("camera")?.split("_").map(Number) ??
  [];

export async function middleOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return [x + width / 2, y + height / 2];
}

export async function drag(page, selector, [dx, dy], button = "left") {
  const [x, y] = await middleOf(page, selector);
  await page.mouse.move(x, y);
  await page.mouse.down({ button });
  await page.mouse.move(x + dx, y + dy, { steps: 2 });
  await page.mouse.up({ button });
}
