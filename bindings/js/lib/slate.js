// The module's memory, and the few numbers in it that both sides write and read. Passing a fraction
// as an argument or a result would allocate it. When the memory grows, every view of it becomes
// empty, so ask for one afresh after each call into the module.

/** @type {WebAssembly.Memory} */
let memory;
let address = 0;
let numbers = new Float64Array(0);

/**
 * @param {WebAssembly.Memory} moduleMemory
 * @param {number} slateAddress
 */
export function attach(moduleMemory, slateAddress) {
  [memory, address] = [moduleMemory, slateAddress];
}

export const buffer = () => memory.buffer;

export function slate() {
  if (numbers.length === 0) numbers = new Float64Array(memory.buffer, address, 32);
  return numbers;
}

// Vectors and matrices have functions of their own: one that meets several kinds of array allocates.

/** @typedef {[number, number, number]} Vector */

/**
 * An array that holds fractions from the start, and so never changes its kind.
 * @returns {Vector}
 */
export const newVector = () => [NaN, NaN, NaN];

/**
 * @param {number} first
 * @param {ArrayLike<number>} vector
 * @param {string} what
 */
export function writeVector(first, vector, what) {
  if (vector?.length !== 3) throw new TypeError(`${what} has to be 3 numbers`);
  for (let index = 0; index < 3; index++) slate()[first + index] = vector[index];
}

/**
 * @param {number} first
 * @param {ArrayLike<number>} matrix
 * @param {string} what
 */
export function writeMatrix(first, matrix, what) {
  if (matrix?.length !== 16) throw new TypeError(`${what} has to be 16 numbers`);
  for (let index = 0; index < 16; index++) slate()[first + index] = matrix[index];
}

/**
 * @param {number} first
 * @param {number[]} into
 */
export function readVector(first, into) {
  for (let index = 0; index < into.length; index++) into[index] = slate()[first + index];
}

/** @param {{ [index: number]: number }} into */
export function readMatrix(into) {
  for (let index = 0; index < 16; index++) into[index] = slate()[index];
}
