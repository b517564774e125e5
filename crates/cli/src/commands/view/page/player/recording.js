// What acanim recorded. Every pose is already in the world's space: z up, y north.

/** @import { Change, RecordingData, Still } from "./types.js" */
import { Film, decodeFloats } from "./film.js";
import { column, countWhile } from "./math.js";

/** @typedef {{ animation: string, keyframe: number }} Key one keyframe of an animation */

/** A root is its matrix, and then the height of the floor. */
const ROOT_SIZE = 13;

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
  constructor({ film, roots, ...data }) {
    this.data = data;
    this.film = new Film(film);
    this.roots = decodeFloats(roots);
    this.lastFrame = data.keyframes.length - 1;
  }

  /**
   * Where the root is, which way it faces, and how high the floor under it is.
   * @param {number} frame
   */
  root(frame) {
    const root = this.roots.subarray(frame * ROOT_SIZE);
    const [right, forward, origin] = [0, 1, 3].map((index) => column(root, index));
    return { origin, forward, right, floor: root[ROOT_SIZE - 1] };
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
    const root = this.roots.subarray(frame * ROOT_SIZE);
    const scale = valueAt(this.data.scales, frame);
    return matrix.map((_, index) => {
      const axis = index % 3;
      const [x, y, z] = matrix.slice(index - axis);
      const turned = scale * (root[axis] * x + root[3 + axis] * y + root[6 + axis] * z);
      return index < 9 ? turned : turned + root[index];
    });
  }

  /**
   * The parts and particles that are drawn in a frame.
   * @param {number} frame
   * @param {Still} [still] in place of the frame's own pose
   */
  instances(frame, still) {
    const instances = this.film.instances(frame);
    for (const instance of instances) {
      const held = still?.parts[instance.part];
      if (held) instance.matrix = this.inTheWorld(frame, held);
    }
    return instances;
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
