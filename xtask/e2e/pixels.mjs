// Reads pixels back from the picture.

import assert from "node:assert/strict";

/** Blending in bytes rounds by about this much. */
const SLACK = 2;

/** The camera looks this far above an object's middle, and so clear of the arrow on the floor. */
export const EYE_HEIGHT = 0.2;

/** The camera of an address that looks level at the object: from the north, unless a yaw is given. */
export const levelCamera = (yaw = Math.PI / 2) => `camera=${yaw}_0_4_0_0_${EYE_HEIGHT}`;

/** The red, green and blue in the middle of the picture. */
export const middlePixel = (page) =>
  page.locator("#stage").evaluate((stage) => {
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy.drawImage(stage, -(stage.width >> 1), -(stage.height >> 1));
    return [...copy.getImageData(0, 0, 1, 1).data].slice(0, 3);
  });

export const isNear = (pixel, colour) =>
  pixel.every((it, at) => Math.abs(it - colour[at]) <= SLACK);

export function assertNear(pixel, colour) {
  assert.ok(isNear(pixel, colour), `the pixel is ${pixel}, and should be ${colour.slice(0, 3)}`);
}
