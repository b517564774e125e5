// Chooses the point of the object that stays in its place as the picture is zoomed.

/** @import { Vector } from "./math.js" */
/** @import { View } from "./camera.js" */
import { addScaled, subtract } from "./math.js";

/**
 * The point of the object that is seen at a pixel, if there is one.
 * @param {Vector[][]} triangles
 * @param {View} view
 * @param {number} x
 * @param {number} y
 */
export function pointAt(triangles, view, x, y) {
  /** @type {Vector | undefined} */
  let found;
  let nearest = 0;
  for (const corners of triangles) {
    const seen = corners.map((corner) => view.project(corner));
    // A corner's share is the area that the pixel makes with the other two.
    const areas = seen.map((_, index) => {
      const [a, b] = [seen[(index + 1) % 3], seen[(index + 2) % 3]];
      return (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x);
    });
    const shares = areas.map((area) => area / (areas[0] + areas[1] + areas[2]));
    if (!shares.every((share, index) => share >= 0 && seen[index][2] > 0)) continue;
    const weights = shares.map((share, index) => share * seen[index][2]);
    const nearness = weights[0] + weights[1] + weights[2];
    if (nearness <= nearest) continue;
    nearest = nearness;
    found = weighted(corners, weights);
  }
  return found;
}

/**
 * The middle of the triangle that is nearest to a point, if there are any.
 * @param {Vector[][]} triangles
 * @param {Vector} point
 */
export function pointNear(triangles, point) {
  /** @param {Vector} other */
  const distance = (other) => Math.hypot(...subtract(other, point));
  const middles = triangles.map((corners) => weighted(corners, [1, 1, 1]));
  return middles.length ? middles.reduce((a, b) => (distance(b) < distance(a) ? b : a)) : undefined;
}

/**
 * @param {Vector[]} corners
 * @param {number[]} weights
 */
function weighted(corners, weights) {
  const total = weights[0] + weights[1] + weights[2];
  return corners.reduce(
    (sum, corner, index) => addScaled(sum, corner, weights[index] / total),
    [0, 0, 0],
  );
}
