// The picture: ground, trail, shadow and object.

/** @import { Still, Vector } from "./types.js" */
/** @import { Recording, Triangle } from "./recording.js" */
import { Camera, View } from "./camera.js";
import { typedById } from "./dom.js";
import { bindGestures } from "./gestures.js";
import { addScaled, dot, normalOf, subtract } from "./math.js";
import { pointAt, pointNear } from "./pivot.js";
import { Rasterizer, contextOf } from "./rasterizer.js";

/** @type {Vector} */
const SUN = [0.45, 0.45, 0.77];
/** Woods, as of an artist's mannequin. Neighbouring parts differ, so that each can be told from the next. */
const PART_COLOURS = [
  [206, 160, 112],
  [236, 198, 152],
  [222, 180, 132],
  [182, 136, 92],
  [244, 214, 176],
];
/** Steels, for the item in the hand. */
const ITEM_COLOURS = [
  [214, 228, 244],
  [150, 166, 190],
  [184, 200, 222],
];
/** The grid is a disc of this many squares' radius, in rings that fade. */
const GRID_RINGS = [4, 6, 8, 10, 12];
/** The trail shows only the last few seconds, in so many pieces, which is why a frame's cost is steady. */
const TRAIL = { seconds: 4, pieces: 60 };

export class Stage {
  canvas = typedById("stage", HTMLCanvasElement);
  context = contextOf(this.canvas);
  rasterizer = new Rasterizer();
  camera = new Camera();
  view = new View(this.camera, 1, 1);
  follows = true;
  /** @type {Vector} The middle of the object, from its root. */
  centre = [0, 0, 0];
  /** @type {Triangle[]} Those that were drawn last. */
  triangles = [];

  /** @param {() => void} onMove is called when the user has moved the camera */
  constructor(onMove) {
    /** @type {<A extends unknown[]>(move: (...args: A) => void) => (...args: A) => void} */
    const shown =
      (move) =>
      (...args) => {
        move(...args);
        onMove();
      };
    bindGestures(this.canvas, {
      drag: shown((dx, dy, event) => {
        if (event.buttons === 1 && !event.shiftKey) this.camera.orbit(-dx / 150, dy / 150);
        else this.pan(dx, dy);
      }),
      slide: shown((dx, dy) => this.pan(dx, dy)),
      zoom: shown((factor, x, y) => {
        const { left, top, width, height } = this.canvas.getBoundingClientRect();
        this.zoom(factor, x - left - width / 2, y - top - height / 2);
      }),
    });
    this.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /**
   * Slides the picture by so many pixels.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const { camera, canvas } = this;
    camera.offset = new View(camera, canvas.clientWidth, canvas.clientHeight).shift(
      camera.offset,
      -dx,
      -dy,
    );
  }

  /**
   * Enlarges the picture about a pixel, given from its middle. While the camera follows the object,
   * a pixel beside the object stands for the object's own middle, so that it stays in view.
   * @param {number} factor
   */
  zoom(factor, x = 0, y = 0) {
    const { camera, canvas, triangles } = this;
    const view = new View(camera, canvas.clientWidth, canvas.clientHeight);
    const pivot =
      pointAt(triangles, view, view.centre[0] + x, view.centre[1] + y) ??
      (this.follows
        ? (pointNear(triangles, camera.anchor) ?? camera.anchor)
        : view.shift(camera.target, x, y));
    camera.approach(pivot, factor);
  }

  /**
   * Fits the camera to a sphere around the object in its first frame.
   * @param {Recording} recording
   */
  measure(recording) {
    const own = recording.triangles(0).filter(({ part }) => part < recording.data.own_parts);
    const corners = own.flatMap((triangle) => triangle.corners);
    /** @param {(a: number, b: number) => number} pick */
    const extreme = (pick) =>
      corners.reduce(
        (a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])],
        corners[0] ?? [0, 0, 0],
      );
    const low = extreme(Math.min);
    const size = subtract(extreme(Math.max), low);
    const radius = Math.hypot(...size) / 2;
    const isSound = radius > 0 && radius < 1e6;
    this.camera.radius = isSound ? radius : 1;
    this.centre = isSound
      ? subtract(addScaled(low, size, 0.5), recording.root(0).origin)
      : [0, 0, 0];
    this.aimAt(recording, 0);
  }

  /**
   * @param {Recording} recording
   * @param {number} frame
   */
  aimAt(recording, frame) {
    this.camera.anchor = addScaled(recording.root(frame).origin, this.centre, 1);
  }

  /**
   * @param {Recording} recording
   * @param {number} frame
   * @param {Still} [still]
   */
  draw(recording, frame, still) {
    const { canvas, context } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
      Math.max(1, Math.round(size * devicePixelRatio)),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    context.clearRect(0, 0, width, height);
    if (this.follows) this.aimAt(recording, frame);
    this.view = new View(this.camera, width, height);
    const triangles = (this.triangles = recording.triangles(frame, still));
    this.drawGrid();
    this.drawShadow(triangles);
    this.drawTrail(recording, frame);
    this.drawArrow(recording.root(frame));
    const faces = triangles.map((triangle) => this.shade(triangle, recording.data.own_parts));
    this.rasterizer.draw(context, faces);
  }

  /**
   * @param {Triangle} triangle
   * @param {number} ownParts
   */
  shade({ corners, part, opacity }, ownParts) {
    const { view } = this;
    const normal = normalOf(corners);
    // Both sides of a face are drawn, and the one that shows is lit.
    const facing = Math.sign(dot(normal, subtract(view.eye, corners[0]))) / Math.hypot(...normal);
    const light = 0.54 + (0.32 * dot(normal, SUN) + 0.24 * dot(normal, view.back)) * facing;
    const colour =
      part < ownParts
        ? PART_COLOURS[part % PART_COLOURS.length]
        : ITEM_COLOURS[(part - ownParts) % ITEM_COLOURS.length];
    return {
      points: view.projectClipped(corners),
      colour: colour.map((value) => value * light),
      opacity,
    };
  }

  /** @param {Vector[]} points */
  trace(points) {
    this.view
      .projectClipped(points)
      .forEach(([x, y], index) => (index ? this.context.lineTo(x, y) : this.context.moveTo(x, y)));
  }

  /**
   * @param {Vector[][]} lines
   * @param {string} colour
   * @param {number} width
   */
  stroke(lines, colour, width) {
    this.context.beginPath();
    lines.forEach((line) => this.trace(line));
    this.context.strokeStyle = colour;
    this.context.lineWidth = width * devicePixelRatio;
    this.context.stroke();
  }

  /** Each ring is drawn over the wider ones, so the middle is the brightest. */
  drawGrid() {
    const step = 10 ** Math.round(Math.log10(this.camera.radius));
    const [x, y] = this.camera.target;
    for (const ring of GRID_RINGS) {
      /** @type {Vector[][]} */
      const lines = [];
      /** @type {(offset: number) => number} */
      const halfChord = (offset) => Math.sqrt(Math.max((ring * step) ** 2 - offset ** 2, 0));
      for (let line = -ring; line <= ring; line++) {
        const [atX, atY] = [x, y].map((middle) => (Math.round(middle / step) + line) * step);
        const [reachY, reachX] = [halfChord(atX - x), halfChord(atY - y)];
        lines.push([
          [atX, y - reachY, 0],
          [atX, y + reachY, 0],
        ]);
        lines.push([
          [x - reachX, atY, 0],
          [x + reachX, atY, 0],
        ]);
      }
      this.stroke(lines, "#9fb4d80d", 1);
    }
  }

  /** @param {Triangle[]} triangles */
  drawShadow(triangles) {
    this.context.beginPath();
    for (const { corners } of triangles) {
      const flat = corners.map((corner) => addScaled(corner, SUN, -corner[2] / SUN[2]));
      // Windings that cancel would leave holes.
      this.trace(normalOf(flat)[2] < 0 ? flat.reverse() : flat);
    }
    this.context.fillStyle = "#0005";
    this.context.fill();
  }

  /**
   * @param {Recording} recording
   * @param {number} frame
   */
  drawTrail(recording, frame) {
    const stride = (TRAIL.seconds * recording.data.framerate) / TRAIL.pieces;
    /** @param {number} piece */
    const point = (piece) => recording.root(Math.max(Math.round(frame - piece * stride), 0)).origin;
    for (let piece = 0; piece < TRAIL.pieces; piece++)
      this.stroke(
        [[point(piece), point(piece + 1)]],
        `rgb(255 200 87 / ${1 - piece / TRAIL.pieces})`,
        2,
      );
  }

  /**
   * Shows which way the root faces.
   * @param {ReturnType<Recording["root"]>} root
   */
  drawArrow({ origin, forward, right }) {
    const size = this.camera.radius * 0.45;
    const tip = addScaled(origin, forward, size);
    const barbs = [-1, 1].map((side) => [
      tip,
      addScaled(addScaled(tip, forward, -size / 4), right, (side * size) / 5),
    ]);
    this.stroke([[origin, tip], ...barbs], "#7fd6a4", 1.5);
  }
}
