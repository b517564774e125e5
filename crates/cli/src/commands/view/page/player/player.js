// Time, and the controls that move through it.

/** @import { Key } from "./recording.js" */
/** @import { RecordingData, Still } from "./types.js" */
import { byId, onClick, setText, typedById } from "./dom.js";
import { Inspector } from "./inspector.js";
import { clamp } from "./math.js";
import { Recording } from "./recording.js";
import { Speaker } from "./speaker.js";
import { Stage } from "./stage.js";
import { Timeline } from "./timeline.js";

/** A tab that was in the background goes on from where it was. */
const MAX_STEP_SECONDS = 0.25;

/**
 * Where the user is. What is left out is as it is at first.
 * @typedef {object} Place
 * @property {number} [time]
 * @property {Key} [key] that is shown although playback steps over it
 * @property {boolean} [isPaused]
 * @property {string} [speed]
 * @property {number[]} [camera]
 * @property {number[]} [anchor] of a camera that doesn't follow
 */

export class Player {
  /** @type {Recording | undefined} */
  recording;
  /** In frames, with a fraction while it plays. */
  position = 0;
  /** @type {Still | undefined} A keyframe that was asked for, and that this frame steps over. */
  still;
  isPlaying = false;
  nextTick = 0;
  /** Is called when the user has changed the place. */
  onChange = () => {};

  scrubber = typedById("scrubber", HTMLInputElement);
  timeBox = typedById("time", HTMLInputElement);
  speedList = typedById("speed", HTMLSelectElement);
  stage = new Stage(() => this.cameraMoved());
  speaker = new Speaker();
  timeline = new Timeline((frame, key) => this.seek(frame, key));
  inspector = new Inspector((frame, key) => this.seek(frame, key));

  constructor() {
    onClick("play", () => this.toggle());
    onClick("previous", () => this.seek(this.frame - 1));
    onClick("next", () => this.seek(this.frame + 1));
    onClick("previous-mark", () => this.seekMark(-1));
    onClick("next-mark", () => this.seekMark(1));
    onClick("follow", () => this.toggleFollow());
    onClick("reset", () => this.resetCamera());
    this.scrubber.addEventListener("input", () => this.seek(this.scrubber.valueAsNumber));
    this.speedList.addEventListener("change", () => this.onChange());
    this.bindTimeBox();
    this.speaker.onTrouble = (text) => this.inspector.warn(text);
    new ResizeObserver(() => this.draw()).observe(this.stage.canvas);
  }

  get frame() {
    return Math.floor(this.position);
  }

  /** The keyframe that is shown. */
  get key() {
    return this.still ?? this.recording?.keyAt(this.frame);
  }

  get framerate() {
    return this.recording?.data.framerate ?? 1;
  }

  bindTimeBox() {
    const { timeBox } = this;
    timeBox.addEventListener("focus", () => {
      this.seek(this.frame);
      timeBox.select();
    });
    timeBox.addEventListener("change", () => {
      const seconds = parseTime(timeBox.value);
      this.seek(Number.isNaN(seconds) ? this.frame : Math.round(seconds * this.framerate));
    });
    timeBox.addEventListener("keydown", (event) => event.key === "Enter" && timeBox.blur());
  }

  /**
   * Shows a recording at the present time. The camera stays, unless it is of another object.
   * @param {RecordingData} data
   */
  load(data) {
    const [before, seconds] = [this.recording?.data.subject, this.frame / this.framerate];
    const recording = (this.recording = new Recording(data));
    if (before?.setup !== data.subject.setup || before.replay !== data.subject.replay) {
      this.stage.measure(recording);
      this.stage.camera.reset();
    }
    this.position = Math.min(Math.round(seconds * data.framerate), recording.lastFrame);
    this.still = recording.stillFor(this.frame, this.still);
    this.scrubber.max = String(recording.lastFrame);
    setText("duration", `/ ${(recording.lastFrame / data.framerate).toFixed(3)} s`);
    this.timeline.load(recording);
    this.inspector.load(recording);
    this.speaker.load(data.sounds);
    this.show(false);
  }

  /** Plays from the start. */
  restart() {
    this.timeline.reset();
    this.seek(0);
    this.toggle();
  }

  /** @returns {Place} */
  get place() {
    const { camera, follows } = this.stage;
    return {
      time: this.frame / this.framerate,
      key: this.still && { animation: this.still.animation, keyframe: this.still.keyframe },
      isPaused: !this.isPlaying,
      speed: this.speedList.value === "1" ? undefined : this.speedList.value,
      camera: camera.isAtHome ? undefined : camera.pose,
      anchor: follows ? undefined : camera.anchor,
    };
  }

  /** @param {Place} place */
  goTo({ time = 0, key, isPaused = false, speed = "1", camera, anchor }) {
    const { stage, speedList } = this;
    speedList.value = speed;
    speedList.value ||= "1";
    if (camera) stage.camera.pose = camera;
    else stage.camera.reset();
    if (anchor) stage.camera.anchor = [anchor[0], anchor[1], anchor[2]];
    this.setFollow(!anchor);
    this.seek(Math.round(time * this.framerate), key);
    if (!isPaused) this.toggle();
  }

  /**
   * @param {number} frame
   * @param {Key} [key] the keyframe to show there
   */
  seek(frame, key) {
    this.position = clamp(frame, 0, this.recording?.lastFrame ?? 0);
    this.still = this.recording?.stillFor(this.frame, key);
    this.setPlaying(false);
    this.show(true);
  }

  /** @param {1 | -1} direction */
  seekMark(direction) {
    const { recording, frame } = this;
    if (!recording) return;
    const index =
      direction > 0 ? recording.marksThrough(frame) : recording.marksThrough(frame - 1) - 1;
    const mark = recording.data.marks[index];
    this.seek(mark?.frame ?? direction * Infinity, mark?.origin ?? undefined);
  }

  toggle() {
    this.setPlaying(!this.isPlaying);
    if (this.isPlaying) this.timeline.show(this.frame, true);
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    byId("play").ariaLabel = isPlaying ? "Pause" : "Play";
    typedById("play-icon", SVGUseElement).href.baseVal = isPlaying ? "#icon-pause" : "#icon-play";
    cancelAnimationFrame(this.nextTick);
    if (isPlaying) {
      this.still = undefined;
      this.schedule();
      if (!this.frame) this.speaker.play(0, 0);
    } else {
      this.speaker.hush();
    }
    this.onChange();
  }

  /** @param {number} [before] the time of the last tick */
  schedule(before) {
    this.nextTick = requestAnimationFrame((now) => {
      this.schedule(now);
      const [shown, seconds] = [
        this.frame,
        Math.min((now - (before ?? now)) / 1000, MAX_STEP_SECONDS),
      ];
      this.position += seconds * this.framerate * Number(this.speedList.value);
      this.position %= (this.recording?.lastFrame ?? 0) + 1;
      if (this.frame === shown) return;
      if (this.frame < shown) this.speaker.play(shown + 1, Infinity);
      this.speaker.play(this.frame < shown ? 0 : shown + 1, this.frame);
      this.show(false);
    });
  }

  /** @param {1 | -1} by */
  changeSpeed(by) {
    const list = this.speedList;
    list.selectedIndex = clamp(list.selectedIndex + by, 0, list.length - 1);
    this.onChange();
  }

  /** @param {boolean} follows */
  setFollow(follows) {
    this.stage.follows = follows;
    byId("follow").ariaPressed = String(follows);
  }

  toggleFollow() {
    this.setFollow(!this.stage.follows);
    this.cameraMoved();
  }

  resetCamera() {
    this.stage.camera.reset();
    if (this.recording) this.stage.aimAt(this.recording, this.frame);
    this.cameraMoved();
  }

  cameraMoved() {
    this.draw();
    this.onChange();
  }

  draw() {
    if (this.recording) this.stage.draw(this.recording, this.frame, this.still);
  }

  /** @param {boolean} isJump */
  show(isJump) {
    const { frame, recording } = this;
    if (!recording) return;
    this.draw();
    this.timeline.show(frame, isJump);
    this.inspector.show(recording, frame, this.still);
    this.scrubber.valueAsNumber = frame;
    // A reload of the records leaves a time that is being typed.
    if (isJump || document.activeElement !== this.timeBox)
      this.timeBox.value = (frame / this.framerate).toFixed(3);
  }
}

/**
 * Reads "90", "90 s", "1,5" or "1:30" as seconds, and anything else as NaN.
 * @param {string} text
 */
function parseTime(text) {
  const fields = text.replace(",", ".").replace(/s\s*$/, "").split(":");
  return fields.reduce((sum, field) => sum * 60 + (field.trim() ? Number(field) : NaN), 0);
}
