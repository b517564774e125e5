// What acanim recorded. Every pose is already in the world's space: z up, y north.

/** @import { Change, RecordingData, Vector } from "./types.js" */
import { countWhile } from "./math.js";

const MATRIX_SIZE = 12;
const PART_SIZE = MATRIX_SIZE + 1;

/** @typedef {{ corners: Vector[], part: number, opacity: number }} Triangle */

/** @param {string} base64 */
function decodeFloats(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float32Array(bytes.buffer);
}

/**
 * The value that holds at `frame`, in a list of changes that starts at frame 0.
 * @template T
 * @param {Change<T>[]} changes
 * @param {number} frame
 */
export function valueAt(changes, frame) {
  return changes[countWhile(changes, (change) => change.frame <= frame) - 1].value;
}

export class Recording {
  /** @param {RecordingData} data */
  constructor({ meshes, poses, ...data }) {
    this.data = data;
    this.meshes = meshes.map(decodeFloats);
    this.poses = decodeFloats(poses);
    this.frameSize = MATRIX_SIZE + PART_SIZE * data.parts.length;
    this.lastFrame = data.keyframes.length - 1;
  }

  /**
   * Where the root is, and which way it faces.
   * @param {number} frame
   */
  root(frame) {
    /** @type {(index: number) => Vector} */
    const column = (index) => {
      const at = frame * this.frameSize + 3 * index;
      return [this.poses[at], this.poses[at + 1], this.poses[at + 2]];
    };
    return { origin: column(3), forward: column(1), right: column(0) };
  }

  /**
   * The triangles that are drawn in a frame.
   * @param {number} frame
   */
  triangles(frame) {
    /** @type {Triangle[]} */
    const triangles = [];
    this.data.parts.forEach((meshIndex, part) => {
      const at = frame * this.frameSize + MATRIX_SIZE + part * PART_SIZE;
      const m = this.poses.subarray(at, at + PART_SIZE);
      const opacity = Math.min(m[MATRIX_SIZE], 1);
      if (meshIndex === null || !(opacity > 0)) return;
      const mesh = this.meshes[meshIndex];
      /** @type {(i: number, axis: number) => number} */
      const along = (i, axis) =>
        m[axis] * mesh[i] + m[3 + axis] * mesh[i + 1] + m[6 + axis] * mesh[i + 2] + m[9 + axis];
      /** @type {(i: number) => Vector} */
      const corner = (i) => [along(i, 0), along(i, 1), along(i, 2)];
      for (let i = 0; i < mesh.length; i += 9)
        triangles.push({ corners: [corner(i), corner(i + 3), corner(i + 6)], part, opacity });
    });
    return triangles;
  }

  /**
   * How many marks there are up to and including `frame`.
   * @param {number} frame
   */
  marksThrough(frame) {
    return countWhile(this.data.marks, (mark) => mark.frame <= frame);
  }

  /**
   * The first frame in which a keyframe's hooks fire, or else the one that comes nearest to
   * showing it.
   * @param {string} animation
   * @param {number} keyframe
   */
  frameShowing(animation, keyframe) {
    const { marks, keyframes, clips } = this.data;
    const mark = marks.find(
      ({ origin }) => origin?.animation === animation && origin.keyframe === keyframe,
    );
    if (mark) return mark.frame;
    let [best, least] = [0, Infinity];
    keyframes.forEach((shown, frame) => {
      const distance = Math.abs(shown - keyframe);
      if (distance < least && valueAt(clips, frame)?.animation === animation)
        [best, least] = [frame, distance];
    });
    return best;
  }
}
