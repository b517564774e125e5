// The picture: ground, trail, shadow and object.

const SUN = [0.45, 0.45, 0.77];
/** Woods, as of an artist's mannequin. Neighbouring parts differ, so that each can be told from the next. */
const PART_COLOURS = [
  [196, 150, 104],
  [236, 198, 152],
  [222, 180, 132],
  [166, 122, 82],
  [244, 214, 176],
];
const GRID_LINES = 12;

class Stage {
  rasterizer = new Rasterizer();

  constructor(canvas, recording) {
    Object.assign(this, { canvas, recording, context: canvas.getContext("2d") });
    const { centre, radius } = this.measure();
    this.centre = centre;
    this.camera = new Camera(radius);
    this.camera.target = centre;
    this.gridStep = 10 ** Math.round(Math.log10(radius));
  }

  /** A sphere around the object in its first frame. */
  measure() {
    const corners = this.recording.triangles(0).flatMap((triangle) => triangle.corners);
    const extreme = (pick) =>
      corners.reduce(
        (a, b) => a.map((value, axis) => pick(value, b[axis])),
        corners[0] ?? [0, 0, 0],
      );
    const [low, high] = [extreme(Math.min), extreme(Math.max)];
    const size = subtract(high, low);
    const radius = Math.hypot(...size) / 2;
    return radius > 0 && radius < 1e6
      ? { centre: addScaled(low, size, 0.5), radius }
      : { centre: [0, 0, 0], radius: 1 };
  }

  draw(frame, follows) {
    const { canvas, camera, context } = this;
    canvas.width = Math.max(1, canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.max(1, canvas.clientHeight * devicePixelRatio);
    const root = this.recording.root(frame);
    if (follows) camera.target = addScaled(root.origin, this.centre, 1);
    camera.aim(canvas.width, canvas.height);
    context.fillStyle = "#262e3b";
    context.fillRect(0, 0, canvas.width, canvas.height);
    const triangles = this.recording.triangles(frame);
    this.drawGrid();
    this.drawShadow(triangles);
    this.drawRoot(frame, root);
    this.rasterizer.draw(
      context,
      triangles.map((triangle) => this.shade(triangle)),
    );
  }

  shade({ corners, part, opacity }) {
    const normal = cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0]));
    // Both sides of a face are drawn, and the one that shows is lit.
    const facing =
      Math.sign(dot(normal, subtract(this.camera.eye, corners[0]))) / Math.hypot(...normal);
    const light =
      0.5 + 0.38 * dot(normal, SUN) * facing + 0.22 * dot(normal, this.camera.back) * facing;
    const colour = PART_COLOURS[part % PART_COLOURS.length].map((value) => value * light);
    return { points: this.camera.projectClipped(corners), colour, opacity };
  }

  trace(points) {
    points.forEach(([x, y], index) =>
      index ? this.context.lineTo(x, y) : this.context.moveTo(x, y),
    );
  }

  stroke(lines, colour, width) {
    this.context.beginPath();
    lines.forEach((line) => this.trace(this.camera.projectClipped(line)));
    Object.assign(this.context, {
      strokeStyle: colour,
      lineWidth: width * devicePixelRatio,
      lineCap: "round",
    });
    this.context.stroke();
  }

  drawGrid() {
    const step = this.gridStep;
    const [x, y] = this.camera.target.map((value) => Math.round(value / step) * step);
    const reach = GRID_LINES * step;
    const lines = [];
    for (let line = -GRID_LINES; line <= GRID_LINES; line++) {
      const offset = line * step;
      lines.push(
        [
          [x + offset, y - reach, 0],
          [x + offset, y + reach, 0],
        ],
        [
          [x - reach, y + offset, 0],
          [x + reach, y + offset, 0],
        ],
      );
    }
    this.stroke(lines, "#465267", 1);
  }

  drawShadow(triangles) {
    this.context.beginPath();
    for (const { corners } of triangles) {
      const flat = corners.map((corner) => addScaled(corner, SUN, -corner[2] / SUN[2]));
      // Windings that cancel would leave holes.
      if (cross(subtract(flat[1], flat[0]), subtract(flat[2], flat[0]))[2] < 0) flat.reverse();
      this.trace(this.camera.projectClipped(flat));
    }
    this.context.fillStyle = "#0004";
    this.context.fill();
  }

  /** The path so far, and an arrow for the way the root faces. */
  drawRoot(frame, { origin, forward, right }) {
    const trail = Array.from({ length: frame }, (_, from) =>
      [from, from + 1].map((at) => this.recording.root(at).origin),
    );
    this.stroke(trail, "#ffc857", 2);
    const size = this.camera.radius * 0.45;
    const tip = addScaled(origin, forward, size);
    const barbs = [-1, 1].map((side) => [
      tip,
      addScaled(addScaled(tip, forward, -size / 3), right, (side * size) / 4),
    ]);
    this.stroke([[origin, tip], ...barbs], "#8fd6a8", 2);
  }
}
