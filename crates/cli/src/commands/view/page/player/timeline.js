// Zooming, scrolling and scrubbing the lanes. Only the stretch around what is in view has elements.

/** @import { Key } from "./recording.js" */
/** @import { Origin } from "./types.js" */
/** @import { Recording } from "./recording.js" */
import { byId, onClick } from "./dom.js";
import { bindGestures } from "./gestures.js";
import { HookDrag } from "./hook-drag.js";
import { Lanes } from "./lanes.js";
import { clamp } from "./math.js";

const PIXELS_A_SECOND = { usual: 130, most: 3000 };
/** A drag past the edge scrolls so many pixels a second for each pixel that it is past, up to a most. */
const EDGE_SCROLL = { gain: 8, most: 900 };

export class Timeline {
  scroller = byId("scroller");
  element = byId("lanes");
  /** @type {Recording | undefined} */
  recording;
  /** @type {Lanes | undefined} */
  lanes;
  /** In pixels a second. It is kept as it was asked for, and shown as near as it can be. */
  zoom = PIXELS_A_SECOND.usual;
  /** The pixels between which the lanes have elements. */
  rendered = [0, 0];
  frame = 0;
  /** How far the lanes were scrolled when they last kept up with the cursor. */
  followedTo = 0;
  /** @type {number | null} Where in the window the pointer is, while it scrubs. */
  scrubX = null;
  /** @type {HookDrag | undefined} */
  hookDrag;
  /** @type {(origin: Origin) => ((keyframe: number) => void) | undefined} Gives what moves a hook, if it can be edited. */
  hookMover = () => undefined;

  /** @param {(frame: number, key?: Key) => void} seek */
  constructor(seek) {
    this.seek = seek;
    this.bindPointer();
    onClick("zoom-in", () => this.stretch(2));
    onClick("zoom-out", () => this.stretch(0.5));
    onClick("zoom-fit", () => this.stretch(0));
    this.scroller.addEventListener("scroll", () => this.render());
    new ResizeObserver(() => this.layOut()).observe(this.scroller);
  }

  /** In pixels a frame. */
  get scale() {
    return this.lanes?.scale ?? 1;
  }

  /**
   * A press on a mark goes to it, and a hook's mark can be dragged if it can be edited. Elsewhere a
   * mouse scrubs, and a finger scrolls, but for the ruler.
   */
  bindPointer() {
    /** @type {number | null} */
    let tapped = null;
    /** @type {Origin | undefined} */
    let origin;
    bindGestures(this.element, {
      press: (event) => {
        const target = /** @type {HTMLElement} */ (event.target);
        const mark = target.dataset.frame;
        const scrubs = !mark && (event.pointerType !== "touch" || target.closest("#ruler"));
        tapped = scrubs ? null : Number(mark ?? this.frameAt(event.clientX));
        origin = target.dataset.key ? JSON.parse(target.dataset.key) : undefined;
        if (scrubs) this.startScrub(event.clientX);
        else if (origin) this.startHookDrag(origin, target, event.clientX);
      },
      drag: (dx, _, { clientX }) => {
        if (this.hookDrag) this.seek(this.hookDrag.follow(this.frameAt(clientX), this.scale));
        else if (this.scrubX !== null) this.scrub(clientX);
        else this.scroller.scrollLeft -= dx;
      },
      slide: (dx) => {
        this.endHookDrag(false);
        this.scrubX = null;
        this.scroller.scrollLeft -= dx;
      },
      zoom: (factor, x) => this.stretch(factor, x - this.scroller.getBoundingClientRect().left),
      release: (how) => {
        this.endHookDrag(how === "drag");
        this.scrubX = null;
        if (how === "tap" && tapped !== null) this.seek(tapped, origin);
      },
    });
    addEventListener("keydown", (event) => event.key === "Escape" && this.endHookDrag(false));
  }

  /**
   * @param {Origin} origin
   * @param {HTMLElement} mark
   * @param {number} x of the pointer
   */
  startHookDrag(origin, mark, x) {
    const [{ recording }, move] = [this, this.hookMover(origin)];
    const [frame, top] = [Number(mark.dataset.frame), mark.offsetTop + byId("hooks").offsetTop + 1];
    // Fast playback can step over a whole clip, which then has no frames to drag along.
    if (!move || recording?.keyAt(frame).animation !== origin.animation) return;
    this.hookDrag = new HookDrag(
      recording,
      origin,
      { frame, top, pointerFrame: this.frameAt(x) },
      move,
    );
  }

  /** @param {boolean} isDropped */
  endHookDrag(isDropped) {
    this.hookDrag?.end(isDropped);
    this.hookDrag = undefined;
  }

  /**
   * The frame at a place in the window, or at the edge of the lanes that it lies beyond.
   * @param {number} x
   */
  frameAt(x) {
    const { left, width } = this.scroller.getBoundingClientRect();
    const [first, last] = [
      Math.ceil(this.scroller.scrollLeft / this.scale),
      Math.floor((this.scroller.scrollLeft + width - 2) / this.scale),
    ];
    return clamp(Math.floor((x - left + this.scroller.scrollLeft) / this.scale), first, last);
  }

  /** @param {number} x */
  scrub(x) {
    this.scrubX = x;
    this.seek(this.frameAt(x));
  }

  /** @param {number} x */
  startScrub(x) {
    this.scrub(x);
    let before = performance.now();
    const scrollAtEdge = () => {
      if (this.scrubX === null) return;
      const [now, { left, right }] = [performance.now(), this.scroller.getBoundingClientRect()];
      const past = this.scrubX - clamp(this.scrubX, left, right);
      const speed = clamp(past * EDGE_SCROLL.gain, -EDGE_SCROLL.most, EDGE_SCROLL.most);
      if (past) {
        this.scroller.scrollLeft += Math.sign(past) + (speed * Math.min(now - before, 50)) / 1000;
        this.scrub(this.scrubX);
      }
      before = now;
      requestAnimationFrame(scrollAtEdge);
    };
    requestAnimationFrame(scrollAtEdge);
  }

  /** @param {Recording} recording */
  load(recording) {
    this.recording = recording;
    this.layOut();
  }

  /** Goes back to the usual zoom. */
  reset() {
    this.zoom = PIXELS_A_SECOND.usual;
    this.layOut();
  }

  /**
   * Zooms about a pixel of the view, by default the cursor's.
   * @param {number} factor
   * @param {number} [x]
   */
  stretch(factor, x) {
    const { scroller, recording } = this;
    if (!recording) return;
    x ??= clamp(this.frame * this.scale - scroller.scrollLeft, 0, scroller.clientWidth);
    const frame = (scroller.scrollLeft + x) / this.scale;
    this.zoom = this.scale * recording.data.framerate * factor;
    this.layOut();
    scroller.scrollLeft = frame * this.scale - x;
    this.render();
  }

  layOut() {
    const { recording, scroller } = this;
    if (!recording || !scroller.clientWidth) return;
    const fitting = scroller.clientWidth / (recording.lastFrame + 1);
    const scale = Math.max(
      Math.min(this.zoom, PIXELS_A_SECOND.most) / recording.data.framerate,
      fitting,
    );
    this.lanes = new Lanes(recording, scale);
    this.element.style.width = `${Math.floor(this.lanes.width)}px`;
    this.rendered = [0, 0];
    this.render();
    this.placeCursor();
  }

  render() {
    const { scrollLeft, clientWidth } = this.scroller;
    if (scrollLeft >= this.rendered[0] && scrollLeft + clientWidth <= this.rendered[1]) return;
    const [from, to] = [scrollLeft - clientWidth / 2, scrollLeft + clientWidth * 1.5];
    this.rendered = [from, to];
    this.lanes?.render(from, to);
  }

  placeCursor() {
    byId("cursor").style.transform = `translateX(${this.frame * this.scale}px)`;
  }

  get showsCursor() {
    const x = this.frame * this.scale - this.scroller.scrollLeft;
    return x > -1 && x < this.scroller.clientWidth - 1;
  }

  /**
   * Moves the cursor. The lanes go with it, unless it is playing on where the user has scrolled
   * away from.
   * @param {number} frame
   * @param {boolean} isJump
   */
  show(frame, isJump) {
    const { scroller } = this;
    const keepsUp = isJump || this.showsCursor || scroller.scrollLeft === this.followedTo;
    this.frame = frame;
    this.placeCursor();
    if (!keepsUp) return;
    if (!this.showsCursor) {
      scroller.scrollLeft = frame * this.scale - scroller.clientWidth * (isJump ? 0.4 : 0.05);
      this.render();
    }
    this.followedTo = scroller.scrollLeft;
  }
}
