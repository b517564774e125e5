// Fills flat triangles behind a depth buffer. It needs no WebGL, which a remote or locked-down
// browser may lack.

/** @import { Vector } from "./types.js" */
import { normalOf } from "./math.js";

/** Larger pictures are drawn with fewer samples to a pixel. */
const MAX_SAMPLES = 1_200_000;

/** @typedef {{ points: Vector[], colour: number[], opacity: number }} Face with its points projected */

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser can't draw on a canvas");
  return context;
}

export class Rasterizer {
  context = contextOf(document.createElement("canvas"));
  // These are kept from frame to frame, and grow as needed.
  pixels = new Uint32Array();
  nearest = new Float32Array();
  width = 0;
  height = 0;

  /**
   * @param {CanvasRenderingContext2D} onto
   * @param {Face[]} faces
   */
  draw(onto, faces) {
    const box = boundsOf(faces, onto.canvas);
    if (!(box.width >= 1 && box.height >= 1)) return;
    const density = Math.min(2, Math.sqrt(MAX_SAMPLES / (box.width * box.height)));
    const [width, height] = [Math.ceil(box.width * density), Math.ceil(box.height * density)];
    this.clear(width, height);
    const channels = new Uint8ClampedArray(4);
    const pixel = new Uint32Array(channels.buffer);
    /** @type {(point: Vector) => Vector} */
    const place = ([x, y, nearness]) => [
      (x - box.left) * density,
      (y - box.top) * density,
      nearness,
    ];
    for (const { points, colour, opacity } of faces) {
      channels.set([...colour, 255 * opacity]);
      const placed = points.map(place);
      for (let i = 2; i < placed.length; i++)
        this.fillTriangle([placed[0], placed[i - 1], placed[i]], pixel[0]);
    }
    const bytes = new Uint8ClampedArray(this.pixels.buffer, 0, 4 * width * height);
    this.context.putImageData(new ImageData(bytes, width), 0, 0);
    onto.drawImage(
      this.context.canvas,
      0,
      0,
      width,
      height,
      box.left,
      box.top,
      width / density,
      height / density,
    );
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  clear(width, height) {
    [this.width, this.height] = [width, height];
    const [samples, { canvas }] = [width * height, this.context];
    if (samples > this.pixels.length) {
      this.pixels = new Uint32Array(2 * samples);
      this.nearest = new Float32Array(2 * samples);
    }
    this.pixels.fill(0, 0, samples);
    this.nearest.fill(0, 0, samples);
    if (width > canvas.width) canvas.width = width;
    if (height > canvas.height) canvas.height = height;
    // Scaling reads a little past the edges.
    this.context.clearRect(0, 0, width + 2, height + 2);
  }

  /**
   * @param {Vector[]} corners
   * @param {number} pixel
   */
  fillTriangle(corners, pixel) {
    const { pixels, nearest, width, height } = this;
    const [a, b, c] = corners;
    const normal = normalOf(corners);
    if (!(Math.abs(normal[2]) > 1e-6)) return;
    const [slopeX, slopeY] = [-normal[0] / normal[2], -normal[1] / normal[2]];
    const bottom = Math.min(Math.max(a[1], b[1], c[1]), height);
    for (let y = Math.max(Math.ceil(Math.min(a[1], b[1], c[1])), 0); y < bottom; y++) {
      const [left, right] = spanAt(corners, y);
      const [end, atLeftEdge] = [
        Math.min(right, width),
        a[2] - a[0] * slopeX + (y - a[1]) * slopeY,
      ];
      for (let x = Math.max(Math.ceil(left), 0); x < end; x++) {
        const nearness = atLeftEdge + x * slopeX;
        const index = y * width + x;
        if (nearness <= nearest[index]) continue;
        nearest[index] = nearness;
        pixels[index] = pixel;
      }
    }
  }
}

/**
 * @param {Face[]} faces
 * @param {HTMLCanvasElement} canvas
 */
function boundsOf(faces, { width, height }) {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (const [x, y] of faces.flatMap((face) => face.points)) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  [left, top] = [Math.max(Math.floor(left), 0), Math.max(Math.floor(top), 0)];
  return {
    left,
    top,
    width: Math.min(right + 1, width) - left,
    height: Math.min(bottom + 1, height) - top,
  };
}

/**
 * Where row `y` enters and leaves a triangle.
 * @param {Vector[]} corners
 * @param {number} y
 */
function spanAt(corners, y) {
  let left = Infinity;
  let right = -Infinity;
  for (let i = 0; i < 3; i++) {
    const from = corners[i];
    const to = corners[(i + 1) % 3];
    if (from[1] <= y === to[1] <= y) continue;
    const x = from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1]);
    left = Math.min(left, x);
    right = Math.max(right, x);
  }
  return [left, right];
}
