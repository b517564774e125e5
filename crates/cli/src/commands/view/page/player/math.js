// Vectors and searches.

/** @typedef {[number, number, number]} Vector */

/** @type {(a: Vector, b: Vector) => Vector} */
export const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];

/** @type {(a: Vector, b: Vector, factor: number) => Vector} */
export const addScaled = (a, b, factor) => [
  a[0] + b[0] * factor,
  a[1] + b[1] * factor,
  a[2] + b[2] * factor,
];

/** @type {(a: Vector, b: Vector) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vector, b: Vector) => Vector} */
export const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/**
 * A vector's direction, if it has one.
 * @param {Vector} vector
 */
export function unit(vector) {
  const length = Math.hypot(...vector);
  return length > 1e-12 ? addScaled([0, 0, 0], vector, 1 / length) : undefined;
}

/**
 * One of the three axes of a matrix, or as the fourth its origin.
 * @type {(matrix: ArrayLike<number>, index: number) => Vector}
 */
export const column = (m, index) => [m[3 * index], m[3 * index + 1], m[3 * index + 2]];

/** @type {(matrix: ArrayLike<number>, point: ArrayLike<number>) => Vector} */
export function transform(m, point) {
  /** @param {number} axis */
  const along = (axis) =>
    m[axis] * point[0] + m[3 + axis] * point[1] + m[6 + axis] * point[2] + m[9 + axis];
  return [along(0), along(1), along(2)];
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * How many items pass a test, in a list where all that pass come first.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} passes
 */
export function countWhile(items, passes) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
