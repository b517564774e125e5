// Fills flat triangles behind a depth buffer. It needs no WebGL, which a remote or locked-down
// browser may lack.

/** Larger pictures are drawn with fewer samples to a pixel. */
const MAX_SAMPLES = 1_500_000;

class Rasterizer {
  canvas = document.createElement("canvas");

  /** Draws faces of projected `points`, a `colour` and an `opacity` onto `context`. */
  draw(context, faces) {
    const box = boundsOf(faces, context.canvas);
    if (!(box.width >= 1 && box.height >= 1)) return;
    const density = Math.min(2, Math.sqrt(MAX_SAMPLES / (box.width * box.height)));
    const image = new ImageData(Math.ceil(box.width * density), Math.ceil(box.height * density));
    const nearest = new Float32Array(image.width * image.height);
    for (const { points, colour, opacity } of faces) {
      const placed = points.map(([x, y, nearness]) => [
        (x - box.left) * density,
        (y - box.top) * density,
        nearness,
      ]);
      for (let i = 2; i < placed.length; i++)
        fillTriangle(
          image,
          nearest,
          [placed[0], placed[i - 1], placed[i]],
          [...colour, 255 * opacity],
        );
    }
    Object.assign(this.canvas, { width: image.width, height: image.height });
    this.canvas.getContext("2d").putImageData(image, 0, 0);
    context.drawImage(
      this.canvas,
      box.left,
      box.top,
      image.width / density,
      image.height / density,
    );
  }
}

function boundsOf(faces, { width, height }) {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (const [x, y] of faces.flatMap((face) => face.points)) {
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x),
      Math.max(bottom, y),
    ];
  }
  [left, top] = [Math.max(Math.floor(left), 0), Math.max(Math.floor(top), 0)];
  return {
    left,
    top,
    width: Math.min(right + 1, width) - left,
    height: Math.min(bottom + 1, height) - top,
  };
}

function fillTriangle({ data, width, height }, nearest, corners, [red, green, blue, alpha]) {
  const [a, b, c] = corners;
  const normal = cross(subtract(b, a), subtract(c, a));
  if (!(Math.abs(normal[2]) > 1e-6)) return;
  const [slopeX, slopeY] = [-normal[0] / normal[2], -normal[1] / normal[2]];
  const bottom = Math.min(Math.max(a[1], b[1], c[1]), height);
  for (let y = Math.max(Math.ceil(Math.min(a[1], b[1], c[1])), 0); y < bottom; y++) {
    const [left, right] = spanAt(corners, y);
    for (let x = Math.max(Math.ceil(left), 0); x < right && x < width; x++) {
      const nearness = a[2] + (x - a[0]) * slopeX + (y - a[1]) * slopeY;
      const index = y * width + x;
      if (nearness <= nearest[index]) continue;
      nearest[index] = nearness;
      data[4 * index] = red;
      data[4 * index + 1] = green;
      data[4 * index + 2] = blue;
      data[4 * index + 3] = alpha;
    }
  }
}

/** Where row `y` enters and leaves a triangle. */
function spanAt(corners, y) {
  let [left, right] = [Infinity, -Infinity];
  for (let i = 0; i < 3; i++) {
    const [from, to] = [corners[i], corners[(i + 1) % 3]];
    if (from[1] <= y === to[1] <= y) continue;
    const x = from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1]);
    [left, right] = [Math.min(left, x), Math.max(right, x)];
  }
  return [left, right];
}
