// Turns billboards to the eye. Only the page knows where that is, so the program says which way each turns.

/** @import { Instance } from "./film.js" */
/** @import { Vector } from "./math.js" */
import { addScaled, column, cross, dot, subtract, transform, unit } from "./math.js";

/**
 * Axes whose y points along the sight, without any roll.
 * @param {Vector} sight
 */
function axesTowards(sight) {
  const y = unit(sight);
  if (!y) return undefined;
  const x = unit(cross(y, [0, 0, 1])) ?? [1, 0, 0];
  return [x, y, cross(x, y)];
}

/**
 * Axes of which one is kept, while the one before it in the round x, y, z points along the sight.
 * @param {Vector[]} posed
 * @param {number} kept
 * @param {Vector} sight
 */
function axesSpun(posed, kept, sight) {
  const axis = unit(posed[kept]);
  const away = axis && unit(addScaled(sight, axis, -dot(sight, axis)));
  if (!axis || !away) return undefined;
  const axes = [axis, cross(away, axis), away];
  return axes.map((_, index) => axes[(index + 3 - kept) % 3]);
}

/**
 * Notes how far an instance is from the eye, and turns it if it is a billboard.
 * @param {Instance} instance
 * @param {Vector} eye
 */
export function faceEye(instance, eye) {
  const { matrix, shape } = instance;
  const sight = subtract(transform(matrix, shape.sort_center), eye);
  instance.distance = Math.hypot(...sight);
  if (shape.facing === "posed") return;
  const posed = [0, 1, 2].map((index) => column(matrix, index));
  const kept = ["about_x", "about_y", "about_z"].indexOf(shape.facing);
  const axes = kept < 0 ? axesTowards(sight) : axesSpun(posed, kept, sight);
  const sized = axes?.flatMap((axis, index) =>
    addScaled([0, 0, 0], axis, Math.hypot(...posed[index])),
  );
  if (sized) instance.matrix = [...sized, ...column(matrix, 3)];
}
