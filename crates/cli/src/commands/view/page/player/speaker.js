// Plays a recording's sounds as the cursor passes them. It is muted until the user turns it on.

/** @import { RecordingData } from "./types.js" */
import { byId, onClick, typedById } from "./dom.js";
import { decodeBytes } from "./film.js";
import { countWhile } from "./math.js";

/** As in the game, a further sound is dropped. */
const MAX_VOICES = 16;

export class Speaker {
  /** @type {AudioContext | undefined} There is one only while the sound is on. */
  context;
  /** @type {RecordingData["sounds"]} */
  sounds = { cues: [], waves: [] };
  /** @type {(AudioBuffer | undefined)[]} */
  buffers = [];
  /** @type {Set<AudioBufferSourceNode>} */
  voices = new Set();
  /** @type {(text: string) => void} */
  onTrouble = () => {};

  constructor() {
    onClick("sound", () => this.toggle());
  }

  toggle() {
    this.context?.close();
    this.voices.clear();
    this.context = this.context ? undefined : new AudioContext();
    byId("sound").ariaPressed = String(Boolean(this.context));
    typedById("sound-icon", SVGUseElement).href.baseVal =
      `#icon-${this.context ? "sound" : "muted"}`;
    this.load(this.sounds);
  }

  /** @param {RecordingData["sounds"]} sounds */
  load(sounds) {
    this.sounds = sounds;
    /** @type {AudioBuffer[]} */
    const buffers = (this.buffers = []);
    sounds.waves.forEach(({ id, file }, index) =>
      this.context?.decodeAudioData(decodeBytes(file).buffer).then(
        (buffer) => (buffers[index] = buffer),
        () => buffers === this.buffers && this.onTrouble(`this browser can't play wave ${id}`),
      ),
    );
  }

  /**
   * Starts the sounds of some frames.
   * @param {number} first
   * @param {number} last
   */
  play(first, last) {
    const [{ context, voices }, { cues }] = [this, this.sounds];
    if (!context) return;
    const [from, to] = [first, last + 1].map((end) => countWhile(cues, (cue) => cue.frame < end));
    for (const { wave, gain } of cues.slice(from, to)) {
      const buffer = this.buffers[wave];
      if (!buffer || voices.size >= MAX_VOICES) continue;
      const voice = new AudioBufferSourceNode(context, { buffer });
      voice.connect(new GainNode(context, { gain })).connect(context.destination);
      voice.addEventListener("ended", () => voices.delete(voice));
      voices.add(voice);
      voice.start();
    }
  }

  hush() {
    this.voices.forEach((voice) => voice.stop());
    this.voices.clear();
  }
}
