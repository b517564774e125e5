// The controls, and the state at the cursor.

class Player {
  /** In frames, with a fraction while it plays. */
  position = 0;
  isPlaying = false;
  isScheduled = false;

  constructor(recording) {
    this.recording = recording;
    this.stage = new Stage(byId("stage"), recording);
    this.timeline = new Timeline(recording, (frame) => this.seek(frame));
    document.title = `acanim: ${recording.title}`;
    byId("title").textContent = recording.title;
    byId("source").textContent = recording.source;
    byId("scrubber").max = recording.lastFrame;
    this.bindButtons();
    this.bindCamera();
    addEventListener("keydown", (event) => this.onKey(event));
    new ResizeObserver(() => this.show()).observe(byId("stage"));
    this.show();
  }

  get frame() {
    return Math.floor(this.position);
  }

  bindButtons() {
    byId("play").addEventListener("click", () => this.toggle());
    byId("previous").addEventListener("click", () => this.seek(this.frame - 1));
    byId("next").addEventListener("click", () => this.seek(this.frame + 1));
    byId("scrubber").addEventListener("input", (event) => this.seek(event.target.valueAsNumber));
    byId("follow").addEventListener("change", () => this.show());
  }

  bindCamera() {
    const { canvas, camera } = this.stage;
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      camera.orbit(-event.movementX / 150, event.movementY / 150);
      this.show();
    });
    const zoom = (event) => {
      event.preventDefault();
      camera.zoom(1.12 ** Math.sign(event.deltaY));
      this.show();
    };
    canvas.addEventListener("wheel", zoom, { passive: false });
  }

  onKey(event) {
    const { camera } = this.stage;
    const stride = event.shiftKey ? this.recording.framerate : 1;
    const action = {
      " ": () => this.toggle(),
      arrowleft: () => this.seek(this.frame - stride),
      arrowright: () => this.seek(this.frame + stride),
      home: () => this.seek(0),
      end: () => this.seek(Infinity),
      "[": () => this.changeSpeed(-1),
      "]": () => this.changeSpeed(1),
      f: () => byId("follow").click(),
      a: () => camera.orbit(-0.15, 0),
      d: () => camera.orbit(0.15, 0),
      w: () => camera.orbit(0, 0.1),
      s: () => camera.orbit(0, -0.1),
      "+": () => camera.zoom(0.85),
      "=": () => camera.zoom(0.85),
      "-": () => camera.zoom(1 / 0.85),
    }[event.key.toLowerCase()];
    // The space bar is how a keyboard works the box and the list.
    const isForControl = event.key === " " && event.target.matches?.("select, [type=checkbox]");
    if (!action || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
    this.show();
  }

  changeSpeed(by) {
    const list = byId("speed");
    list.selectedIndex = clamp(list.selectedIndex + by, 0, list.length - 1);
  }

  seek(frame) {
    this.isPlaying = false;
    this.position = clamp(frame, 0, this.recording.lastFrame);
    this.show();
  }

  toggle() {
    this.isPlaying = !this.isPlaying;
    this.schedule(null);
    this.show();
  }

  schedule(before) {
    if (!this.isPlaying || this.isScheduled) return;
    this.isScheduled = true;
    requestAnimationFrame((now) => {
      this.isScheduled = false;
      // A tab that was in the background goes on from where it was.
      if (this.isPlaying) this.advance(Math.min(now - (before ?? now), 250) / 1000);
      this.schedule(now);
    });
  }

  advance(seconds) {
    const shown = this.frame;
    this.position =
      (this.position + seconds * this.recording.framerate * byId("speed").value) %
      (this.recording.lastFrame + 1);
    if (this.frame !== shown) this.show();
  }

  show() {
    const { frame, recording } = this;
    const [state, clip] = [valueAt(recording.states, frame), valueAt(recording.clips, frame)];
    const texts = {
      play: this.isPlaying ? "Pause" : "Play",
      time: `${(frame / recording.framerate).toFixed(3)} s · frame ${frame}/${recording.lastFrame}`,
      stance: state.stance,
      cycle: state.cycle,
      modifiers: state.modifiers.join(", "),
      pending: state.pending.join(", "),
      clip: clip ? describeClip(clip) : "",
      root: recording
        .root(frame)
        .origin.map((value) => value.toFixed(2))
        .join(", "),
      events: recording.marks
        .filter((mark) => mark.frame === frame)
        .map((mark) => mark.label)
        .join("; "),
    };
    for (const [id, text] of Object.entries(texts)) {
      // Replacing a button's text in the middle of a click would swallow the click.
      if (byId(id).textContent !== text) byId(id).textContent = text;
    }
    byId("scrubber").value = frame;
    this.timeline.show(frame);
    this.stage.draw(frame, byId("follow").checked);
  }
}

new Player(new Recording(JSON.parse(byId("data").textContent)));
