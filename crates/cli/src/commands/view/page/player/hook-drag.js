// A hook's mark while it is dragged along the lanes to another keyframe of its animation.

/** @import { Recording } from "./recording.js" */
/** @import { Origin } from "./types.js" */
import { byId, make } from "./dom.js";
import { clamp } from "./math.js";

export class HookDrag {
  /** Shows where the hook would land. */
  ghost = make("div", "ghost");

  /**
   * @param {Recording} recording
   * @param {Origin} origin
   * @param {{ frame: number, top: number, pointerFrame: number }} start the mark's frame and top, and the frame under the pointer
   * @param {(keyframe: number) => void} move
   */
  constructor(recording, origin, start, move) {
    this.recording = recording;
    this.origin = origin;
    this.start = start;
    this.move = move;
    this.keyframe = origin.keyframe;
    this.ghost.style.top = `${start.top}px`;
  }

  /**
   * Follows the pointer, but not beyond the clip that the mark is in.
   * @param {number} pointerFrame
   * @param {number} scale in pixels a frame
   * @returns {number} the frame that the hook is at now
   */
  follow(pointerFrame, scale) {
    const { recording, start, ghost } = this;
    const [first, last] = recording.clipAround(start.frame);
    const frame = clamp(start.frame + pointerFrame - start.pointerFrame, first, last);
    this.keyframe = frame === start.frame ? this.origin.keyframe : recording.data.keyframes[frame];
    ghost.textContent = `to frame ${this.keyframe}`;
    ghost.style.left = `${frame * scale}px`;
    byId("lanes").append(ghost);
    return frame;
  }

  /** @param {boolean} isDropped whether the hook is to move */
  end(isDropped) {
    this.ghost.remove();
    if (isDropped && this.keyframe !== this.origin.keyframe) this.move(this.keyframe);
  }
}
