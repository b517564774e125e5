// A camera that orbits a point.

const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const addScaled = (a, b, factor) => [
  a[0] + b[0] * factor,
  a[1] + b[1] * factor,
  a[2] + b[2] * factor,
];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

class Camera {
  /** Frames an object of this radius, from in front and to its right. */
  constructor(radius) {
    this.radius = radius;
    this.distance = radius * 4;
    this.near = radius / 20;
    this.yaw = 0.55;
    this.pitch = 0.22;
    this.target = [0, 0, 0];
  }

  orbit(yaw, pitch) {
    this.yaw += yaw;
    this.pitch = clamp(this.pitch + pitch, -0.2, 1.5);
  }

  zoom(factor) {
    this.distance = clamp(this.distance * factor, this.radius, this.radius * 100);
  }

  /** Fixes the view for a picture of this size. */
  aim(width, height) {
    const level = Math.cos(this.pitch);
    this.back = [level * Math.cos(this.yaw), level * Math.sin(this.yaw), Math.sin(this.pitch)];
    this.right = [-Math.sin(this.yaw), Math.cos(this.yaw), 0];
    this.up = cross(this.back, this.right);
    this.eye = addScaled(this.target, this.back, this.distance);
    this.centre = [width / 2, height / 2];
    this.focalLength = 1.6 * Math.min(width, height);
  }

  depth(point) {
    return dot(subtract(this.eye, point), this.back);
  }

  /** A point's place in the picture, and the inverse of its depth. */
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

  /** The part of a polygon or a line that is in front of the camera, projected. */
  projectClipped(points) {
    const kept = [];
    points.forEach((point, index) => {
      const next = points[(index + 1) % points.length];
      const [here, there] = [this.depth(point) - this.near, this.depth(next) - this.near];
      if (here >= 0) kept.push(point);
      if (here * there < 0)
        kept.push(addScaled(point, subtract(next, point), here / (here - there)));
    });
    return kept.map((point) => this.project(point));
  }
}
