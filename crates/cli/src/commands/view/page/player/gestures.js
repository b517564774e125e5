// Drags, pinches and the wheel, for the picture and the lanes alike.

import { clamp } from "./math.js";

/** A pointer that moves further than this, in pixels, is dragging. */
const TAP_SLACK = 6;
const PIXELS_A_LINE = 33;

/**
 * @typedef {object} Gestures
 * @property {(event: PointerEvent) => void} [press] of the first pointer
 * @property {(dx: number, dy: number, event: PointerEvent) => void} drag of one pointer
 * @property {(factor: number, x: number, y: number) => void} zoom above 1 to enlarge, about a point of the window
 * @property {(dx: number, dy: number) => void} slide of two fingers together
 * @property {(how: "tap" | "drag" | "cancel") => void} [release] of the last pointer
 */

/**
 * @param {HTMLElement} element
 * @param {Gestures} gestures
 */
export function bindGestures(element, gestures) {
  /** @type {Map<number, PointerEvent>} */
  const pointers = new Map();
  let travel = 0;
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    travel = pointers.size === 1 ? 0 : Infinity;
    if (pointers.size === 1) gestures.press?.(event);
  });
  element.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    pointers.set(event.pointerId, event);
    const [dx, dy] = [event.clientX - before.clientX, event.clientY - before.clientY];
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    travel += Math.hypot(dx, dy);
    if (other) pinch(gestures, before, event, other);
    else gestures.drag(dx, dy, event);
  });
  element.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  element.addEventListener("pointercancel", () => gestures.release?.("cancel"));
  element.addEventListener("pointerup", () => {
    if (pointers.size === 1) gestures.release?.(travel < TAP_SLACK ? "tap" : "drag");
  });
  element.addEventListener("wheel", (event) => onWheel(gestures, event), { passive: false });
}

/**
 * @param {Gestures} gestures
 * @param {PointerEvent} before
 * @param {PointerEvent} after
 * @param {PointerEvent} other the finger that stayed
 */
function pinch(gestures, before, after, other) {
  /** @param {PointerEvent} finger */
  const span = (finger) =>
    Math.max(Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY), 1);
  gestures.slide((after.clientX - before.clientX) / 2, (after.clientY - before.clientY) / 2);
  gestures.zoom(
    span(after) / span(before),
    (after.clientX + other.clientX) / 2,
    (after.clientY + other.clientY) / 2,
  );
}

/**
 * Zooms by the size of the scroll, since a trackpad sends many small ones.
 * @param {Gestures} gestures
 * @param {WheelEvent} event
 */
function onWheel(gestures, event) {
  event.preventDefault();
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE;
  const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
  if (event.shiftKey || Math.abs(dx) > Math.abs(dy)) return gestures.slide(-(dx || dy), 0);
  // A trackpad's pinch comes as small scrolls with Ctrl.
  const strength = event.ctrlKey ? 0.01 : 0.0015;
  gestures.zoom(Math.exp(clamp(-dy * strength, -0.5, 0.5)), event.clientX, event.clientY);
}
