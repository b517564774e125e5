// The picture: what is in it, and the camera that it is seen through.

/** @import { Vector } from "./math.js" */
/** @import { Still } from "./types.js" */
/** @import { Recording } from "./recording.js" */
import { Camera, USUAL_HOME, View } from "./camera.js";
import { typedById } from "./dom.js";
import { faceEye } from "./facing.js";
import { PARTICLE } from "./film.js";
import { bindGestures } from "./gestures.js";
import { Renderer } from "./gl/renderer.js";
import { arrowCorners, trailCorners } from "./guides.js";
import { addScaled, subtract } from "./math.js";
import { pointAt, pointNear } from "./pivot.js";

/** The floor reaches out for at least so many of its squares. */
const FLOOR_SQUARES = 14;
/** A replay is framed as if its player were this large, to take in what is around it. */
const REPLAY_RADIUS = 2.6;

export class Stage {
  canvas = typedById("stage", HTMLCanvasElement);
  camera = new Camera();
  follows = true;
  /** @type {Vector} The middle of the object, from its root. */
  centre = [0, 0, 0];
  /** @type {() => Vector[][]} Gives those of the parts that were drawn last. */
  triangles = () => [];

  /** @param {() => void} onMove is called when the user has moved the camera, or the picture has to be drawn again */
  constructor(onMove) {
    this.renderer = new Renderer(this.canvas, onMove);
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
    const [{ camera, canvas }, triangles] = [this, this.triangles()];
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
    const { film, data } = recording;
    const own = recording.instances(0).filter(({ part }) => part >= 0 && part < data.own_parts);
    const corners = own.flatMap((instance) => film.triangles(instance).flat());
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
    this.camera.home = USUAL_HOME;
    if (data.subject.replay) this.lookOverShoulder(recording.root(0));
    this.aimAt(recording, 0);
  }

  /**
   * Frames what a replay's player has before it.
   * @param {ReturnType<Recording["root"]>} root
   */
  lookOverShoulder({ forward }) {
    const behind = Math.atan2(-forward[1], -forward[0]);
    this.centre = [0, 0, 1];
    this.camera.radius = REPLAY_RADIUS;
    this.camera.home = [behind + 0.3, 0.27, 5, 3 * forward[0], 3 * forward[1], 0];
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
    const { canvas, camera } = this;
    const { painter } = this.renderer;
    if (this.follows) this.aimAt(recording, frame);
    if (!painter) return;
    const sizes = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.max(size, 1));
    const [width, height] = sizes.map((size) => Math.max(1, Math.round(size * devicePixelRatio)));
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const view = new View(camera, sizes[0], sizes[1]);
    const [{ film }, root] = [recording, recording.root(frame)];
    const instances = recording.instances(frame, still);
    instances.forEach((instance) => faceEye(instance, view.eye));
    this.triangles = () =>
      instances.filter(({ part }) => part !== PARTICLE).flatMap((it) => film.triangles(it));
    const square = 10 ** Math.round(Math.log10(camera.radius));
    const arrowSize = 0.45 * (recording.data.subject.replay ? 1 : camera.radius);
    painter.paint({
      view,
      film,
      instances,
      floor: {
        middle: [camera.target[0], camera.target[1], root.floor],
        square,
        radius: Math.max(FLOOR_SQUARES * square, 2.5 * view.distance),
        lights: film.floorLights(frame),
      },
      guides: [...trailCorners(recording, frame, view), ...arrowCorners(root, arrowSize, view)],
    });
  }
}
