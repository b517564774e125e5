// What acanim recorded. Every pose is already in the world's space: z up, y north.

/** @import { Change, Key, RecordingData, Still, Vector } from "./types.js" */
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
   * The keyframe that a frame shows. Its animation is empty if none plays.
   * @param {number} frame
   * @returns {Key}
   */
  keyAt(frame) {
    const { clips, keyframes } = this.data;
    return { animation: valueAt(clips, frame)?.animation ?? "", keyframe: keyframes[frame] };
  }

  /**
   * The first and the last frame of the clip that plays in a frame.
   * @param {number} frame
   */
  clipAround(frame) {
    const { clips } = this.data;
    const next = countWhile(clips, (clip) => clip.frame <= frame);
    return [clips[next - 1].frame, (clips[next]?.frame ?? this.lastFrame + 1) - 1];
  }

  /**
   * The pose of a keyframe, unless `frame` shows that keyframe itself.
   * @param {number} frame
   * @param {Key} [key]
   */
  stillFor(frame, key) {
    /** @param {Key} other */
    const isKey = (other) => other.animation === key?.animation && other.keyframe === key?.keyframe;
    return isKey(this.keyAt(frame)) ? undefined : this.data.stills.find(isKey);
  }

  /**
   * A matrix in the object's space, put where the object is in a frame.
   * @param {number} frame
   * @param {number[]} matrix
   */
  inTheWorld(frame, matrix) {
    const root = this.poses.subarray(frame * this.frameSize);
    const scale = valueAt(this.data.scales, frame);
    return matrix.map((_, index) => {
      const axis = index % 3;
      const [x, y, z] = matrix.slice(index - axis);
      const turned = scale * (root[axis] * x + root[3 + axis] * y + root[6 + axis] * z);
      return index < 9 ? turned : turned + root[index];
    });
  }

  /**
   * The triangles that are drawn in a frame.
   * @param {number} frame
   * @param {Still} [still] in place of the frame's own pose
   */
  triangles(frame, still) {
    /** @type {Triangle[]} */
    const triangles = [];
    this.data.parts.forEach((meshIndex, part) => {
      const at = frame * this.frameSize + MATRIX_SIZE + part * PART_SIZE;
      const held = still?.parts[part];
      const m = held ? this.inTheWorld(frame, held) : this.poses.subarray(at, at + MATRIX_SIZE);
      const opacity = Math.min(this.poses[at + MATRIX_SIZE], 1);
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
   * @param {Key} key
   * @param {string | null} [only] the way of playing that the hook is for
   */
  frameShowing({ animation, keyframe }, only) {
    const { marks, keyframes, clips } = this.data;
    const mark = marks.find(
      ({ origin }) =>
        origin?.animation === animation &&
        origin.keyframe === keyframe &&
        (!only || only === (origin.is_backwards ? "backwards" : "forwards")),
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
