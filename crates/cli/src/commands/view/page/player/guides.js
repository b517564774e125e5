// The lines that show where the root has been and which way it faces, as thin triangles.

/** @import { View } from "./camera.js" */
/** @import { Recording } from "./recording.js" */
/** @import { Vector } from "./math.js" */
import { addScaled, cross, subtract, unit } from "./math.js";

/** The trail shows only the last few seconds, in so many pieces, which is why a frame's cost is steady. */
const TRAIL = { seconds: 4, pieces: 60, color: [1, 0.78, 0.34], width: 2 };
/** A longer piece of the trail, in metres, is a replay's leap to another part of the map. */
const LONGEST_PIECE = 90;
const ARROW = { color: [0.5, 0.84, 0.64, 1], width: 1.5 };

/**
 * The corners of two triangles that look like a line of so many pixels' width.
 * @param {View} view
 * @param {Vector[]} ends
 * @param {number[]} color with its alpha
 * @param {number} width
 */
function lineCorners(view, ends, color, width) {
  const across = unit(cross(subtract(ends[1], ends[0]), subtract(ends[0], view.eye)));
  if (!across) return [];
  const [[a, b], [c, d]] = ends.map((end) => {
    const metres = (width * Math.hypot(...subtract(end, view.eye))) / view.focalLength;
    return [-0.5, 0.5].map((side) => [...addScaled(end, across, side * metres), ...color]);
  });
  return [a, b, c, c, b, d].flat();
}

/**
 * @param {Recording} recording
 * @param {number} frame
 * @param {View} view
 */
export function trailCorners(recording, frame, view) {
  const stride = (TRAIL.seconds * recording.data.framerate) / TRAIL.pieces;
  /** @param {number} piece */
  const point = (piece) => recording.root(Math.max(Math.round(frame - piece * stride), 0)).origin;
  return Array.from({ length: TRAIL.pieces }, (_, piece) => {
    const ends = [point(piece), point(piece + 1)];
    if (Math.hypot(...subtract(ends[0], ends[1])) > LONGEST_PIECE) return [];
    return lineCorners(view, ends, [...TRAIL.color, 1 - piece / TRAIL.pieces], TRAIL.width);
  }).flat();
}

/**
 * @param {ReturnType<Recording["root"]>} root
 * @param {number} size
 * @param {View} view
 */
export function arrowCorners({ origin, forward, right }, size, view) {
  const tip = addScaled(origin, forward, size);
  const barbs = [-1, 1].map((side) =>
    addScaled(addScaled(tip, forward, -size / 4), right, (side * size) / 5),
  );
  return [origin, ...barbs].flatMap((end) =>
    lineCorners(view, [end, tip], ARROW.color, ARROW.width),
  );
}
