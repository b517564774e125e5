// The lanes of commands, clips, hooks and completions.

const PIXELS_A_SECOND = { least: 2, usual: 110, most: 3000 };

const byId = (id) => document.getElementById(id);

function describeClip({ role, animation, low, high, framerate }) {
  return `${framerate < 0 ? "reversed " : ""}${role} ${animation}, ${low}..${high} at ${framerate} fps`;
}

class Timeline {
  constructor(recording, seek) {
    this.recording = recording;
    this.frames = recording.lastFrame + 1;
    this.addRuler();
    this.addClips();
    ["commands", "hooks", "completions"].forEach((lane) => this.addMarks(lane));
    this.stretch(PIXELS_A_SECOND.usual);

    const lanes = byId("lanes");
    const scrub = (event) =>
      seek(
        Math.round(
          ((event.clientX - lanes.getBoundingClientRect().left) / lanes.clientWidth) * this.frames,
        ),
      );
    lanes.addEventListener("pointerdown", (event) => {
      lanes.setPointerCapture(event.pointerId);
      scrub(event);
    });
    lanes.addEventListener(
      "pointermove",
      (event) => lanes.hasPointerCapture(event.pointerId) && scrub(event),
    );
    lanes.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
  }

  onWheel(event) {
    if (Math.abs(event.deltaY) <= Math.abs(event.deltaX)) return;
    event.preventDefault();
    const [lanes, scroller] = [byId("lanes"), byId("scroller")];
    const pointer = event.clientX - scroller.getBoundingClientRect().left;
    const share = (scroller.scrollLeft + pointer) / lanes.clientWidth;
    const current = (lanes.clientWidth * this.recording.framerate) / this.frames;
    this.stretch(current * (event.deltaY < 0 ? 1.25 : 0.8));
    scroller.scrollLeft = share * lanes.clientWidth - pointer;
  }

  stretch(pixelsASecond) {
    const pixels =
      (clamp(pixelsASecond, PIXELS_A_SECOND.least, PIXELS_A_SECOND.most) * this.frames) /
      this.recording.framerate;
    byId("lanes").style.width = `max(100%, ${pixels}px)`;
  }

  percent(frames) {
    return `${(100 * frames) / this.frames}%`;
  }

  /** Adds items that each reach from their own frame to the next one's. */
  fill(lane, items, describe) {
    items.forEach((item, index) => {
      const properties = describe(item);
      if (!properties) return;
      const element = Object.assign(document.createElement("div"), properties);
      element.style.left = this.percent(item.frame);
      element.style.width = this.percent((items[index + 1]?.frame ?? this.frames) - item.frame);
      byId(lane).append(element);
    });
  }

  addRuler() {
    const { framerate } = this.recording;
    const seconds = Array.from({ length: Math.ceil(this.frames / framerate) }, (_, second) => ({
      frame: second * framerate,
      second,
    }));
    this.fill("ruler", seconds, ({ second }) => ({ textContent: second }));
  }

  addClips() {
    this.fill("clips", this.recording.clips, ({ value: clip }) => {
      if (!clip) return null;
      const isReversed = clip.framerate < 0;
      const className = isReversed ? `${clip.role} reversed` : clip.role;
      return {
        className,
        textContent: `${isReversed ? "◀ " : ""}${clip.animation.slice(-4)}`,
        title: describeClip(clip),
      };
    });
  }

  addMarks(lane) {
    const groups = [];
    for (const mark of this.recording.marks.filter((mark) => mark.lane === lane)) {
      if (groups.at(-1)?.frame !== mark.frame) groups.push({ frame: mark.frame, marks: [] });
      groups.at(-1).marks.push(mark);
    }
    this.fill(lane, groups, ({ marks }) => ({
      className: marks.some((mark) => mark.failed) ? "mark failed" : "mark",
      textContent: marks.map((mark) => mark.label).join("; "),
      title: marks.map((mark) => mark.detail).join("\n"),
    }));
  }

  /** Moves the cursor, and keeps it in view. */
  show(frame) {
    const scroller = byId("scroller");
    const x = (byId("lanes").clientWidth * frame) / this.frames;
    byId("cursor").style.left = this.percent(frame);
    if (x < scroller.scrollLeft || x > scroller.scrollLeft + scroller.clientWidth - 2)
      scroller.scrollLeft = x - scroller.clientWidth / 4;
  }
}
