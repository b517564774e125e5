// A camera that orbits a point.

/** @import { Vector } from "./math.js" */
import { addScaled, clamp, cross, dot, subtract } from "./math.js";

/** Yaw, pitch, distance in the object's radii, and the offset: in front of it and to its right. */
export const USUAL_HOME = [0.75, 0.2, 5, 0, 0, 0];

export class Camera {
  /** Of a sphere around the object. */
  radius = 1;
  /** @type {Vector} The middle of the object, where it was last followed to. */
  anchor = [0, 0, 0];
  /** @type {Vector} How far the user has panned from there. */
  offset = [0, 0, 0];
  /** The pose that a reset gives it. */
  home = USUAL_HOME;
  yaw = 0;
  pitch = 0;
  radii = 0;

  constructor() {
    this.reset();
  }

  get target() {
    return addScaled(this.anchor, this.offset, 1);
  }

  /** All that the user can change. */
  get pose() {
    return [this.yaw, this.pitch, this.radii, ...this.offset];
  }

  /**
   * Comes so many times closer to a point, which keeps its place in the picture.
   * @param {Vector} point
   * @param {number} factor
   */
  approach(point, factor) {
    const before = this.radii;
    this.pose = [this.yaw, this.pitch, before / factor, ...this.offset];
    this.offset = addScaled(this.offset, subtract(point, this.target), 1 - this.radii / before);
  }

  set pose([yaw, pitch, radii, x, y, z]) {
    this.yaw = yaw;
    this.pitch = clamp(pitch, -0.3, 1.5);
    this.radii = clamp(radii, 0.5, 100);
    this.offset = [x, y, z];
  }

  get isAtHome() {
    return this.pose.every((value, index) => value === this.home[index]);
  }

  reset() {
    this.pose = this.home;
  }

  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  orbit(yaw, pitch) {
    this.pose = [this.yaw + yaw, this.pitch + pitch, this.radii, ...this.offset];
  }
}

/** What a camera sees in a picture of some size. */
export class View {
  /**
   * @param {Camera} camera
   * @param {number} width
   * @param {number} height
   */
  constructor({ yaw, pitch, radii, radius, target }, width, height) {
    /** @type {Vector} */
    this.back = [Math.cos(pitch) * Math.cos(yaw), Math.cos(pitch) * Math.sin(yaw), Math.sin(pitch)];
    /** @type {Vector} */
    this.right = [-Math.sin(yaw), Math.cos(yaw), 0];
    this.up = cross(this.back, this.right);
    this.distance = radii * radius;
    this.eye = addScaled(target, this.back, this.distance);
    this.near = this.distance / 50;
    this.centre = [width / 2, height / 2];
    this.focalLength = 1.6 * Math.max(Math.min(width, height), 1);
    this.rays = this.raysOfCorners();
    this.matrix = this.viewProjection();
  }

  /** A matrix that takes (x, y, 1), with each from -1 to 1 across the picture, to the ray that is seen there. */
  raysOfCorners() {
    const [across, upwards] = this.centre.map((pixels) => pixels / this.focalLength);
    return [
      ...addScaled([0, 0, 0], this.right, across),
      ...addScaled([0, 0, 0], this.up, upwards),
      ...addScaled([0, 0, 0], this.back, -1),
    ];
  }

  /** The matrix from the world to the GPU's clip space, by columns. Nothing is too far for it. */
  viewProjection() {
    /** @type {(axis: Vector, factor: number) => number[]} */
    const row = (axis, factor) => [...axis, -dot(axis, this.eye)].map((value) => value * factor);
    const [x, y] = [this.right, this.up].map((axis, index) =>
      row(axis, this.focalLength / this.centre[index]),
    );
    const depth = row(this.back, -1);
    return depth.flatMap((w, at) => [x[at], y[at], at === 3 ? w - 2 * this.near : w, w]);
  }

  /**
   * Moves a point in the plane of the camera's target by so many pixels, right and down.
   * @param {Vector} point
   * @param {number} dx
   * @param {number} dy
   */
  shift(point, dx, dy) {
    const metres = this.distance / this.focalLength;
    return addScaled(addScaled(point, this.right, dx * metres), this.up, -dy * metres);
  }

  /**
   * A point's place in the picture, and the inverse of its depth.
   * @param {Vector} point
   * @returns {Vector}
   */
  project(point) {
    const offset = subtract(point, this.eye);
    const nearness = -1 / dot(offset, this.back);
    const scale = this.focalLength * nearness;
    return [
      this.centre[0] + dot(offset, this.right) * scale,
      this.centre[1] - dot(offset, this.up) * scale,
      nearness,
    ];
  }
}
