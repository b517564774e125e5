// Lays out what is on the lanes at one zoom, and makes the elements for a stretch of them. A label
// is shown whole or not at all.

/** @import { Clip, Lane, Mark } from "./types.js" */
/** @import { Recording } from "./recording.js" */
import { byId, make } from "./dom.js";
import { countWhile } from "./math.js";

/** @type {[Lane, number][]} How many rows of labels each lane has. The style's heights match. */
const MARK_ROWS = [
  ["commands", 2],
  ["hooks", 3],
  ["completions", 1],
];
const MAX_LABEL_LETTERS = 40;
/** In pixels: around a label's text, between two ticks that are both drawn, and between the ruler's numbers. */
const SPACE = { label: 14, ticks: 4, ruler: 64 };
/** No label is wider than this, so a mark that is further outside a stretch doesn't reach into it. */
const MAX_LABEL_WIDTH = 500;

/** @typedef {{ x: number, make: () => HTMLElement }} Placed something at a pixel of a lane */

/** Measures labels in the lanes' font. */
class Measurer {
  context = /** @type {CanvasRenderingContext2D} */ (make("canvas", "").getContext("2d"));
  /** @type {Map<string, number>} */
  widths = new Map();

  /** @param {string} text */
  widthOf(text) {
    let width = this.widths.get(text);
    if (width === undefined) {
      width = Math.ceil(this.context.measureText(text).width) + SPACE.label;
      this.widths.set(text, width);
    }
    return width;
  }
}

export class Lanes {
  measurer = new Measurer();

  /**
   * @param {Recording} recording
   * @param {number} scale in pixels a frame
   */
  constructor(recording, scale) {
    const { fontSize, fontFamily } = getComputedStyle(byId("lanes"));
    this.measurer.context.font = `${fontSize} ${fontFamily}`;
    this.data = recording.data;
    this.scale = scale;
    this.frames = recording.lastFrame + 1;
    this.width = this.frames * scale;
    this.bars = this.placeBars();
    this.marks = MARK_ROWS.map(([lane, rows]) => ({ lane, placed: this.placeMarks(lane, rows) }));
  }

  /**
   * Fills the lanes with what lies between two pixels.
   * @param {number} from
   * @param {number} to
   */
  render(from, to) {
    /** @type {(placed: Placed[], x: number) => number} */
    const before = (placed, x) => countWhile(placed, (item) => item.x < x);
    /** @type {(lane: string, placed: Placed[]) => void} */
    const fill = (lane, placed) => byId(lane).replaceChildren(...placed.map((item) => item.make()));
    fill("ruler", this.placeRuler(from, to));
    fill("clips", this.bars.slice(Math.max(before(this.bars, from) - 1, 0), before(this.bars, to)));
    for (const { lane, placed } of this.marks)
      fill(
        lane,
        placed.slice(before(placed, from - MAX_LABEL_WIDTH), before(placed, to + MAX_LABEL_WIDTH)),
      );
  }

  /**
   * Numbers at a round step that leaves room for each.
   * @param {number} from
   * @param {number} to
   */
  placeRuler(from, to) {
    const pixelsASecond = this.scale * this.data.framerate;
    const least = SPACE.ruler / pixelsASecond;
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
    /** @type {Placed[]} */
    const placed = [];
    const first = Math.max(Math.floor(from / pixelsASecond / step), 0);
    for (let n = first; n * step * pixelsASecond < Math.min(to, this.width); n++) {
      const [x, text] = [n * step * pixelsASecond, `${Number((n * step).toFixed(3))} s`];
      const fits = x + this.measurer.widthOf(text) <= this.width;
      placed.push({ x, make: () => atPixel(make("div", "", fits && text), x) });
    }
    return placed;
  }

  /** Of bars that are too narrow to tell apart, the first stands for all. */
  placeBars() {
    const { clips } = this.data;
    /** @type {Placed[]} */
    const placed = [];
    let covered = 0;
    clips.forEach(({ frame, value: clip }, index) => {
      const [x, end] = [frame, clips[index + 1]?.frame ?? this.frames].map((at) => at * this.scale);
      if (!clip || end <= covered) return;
      const width = Math.max(end - x, SPACE.ticks);
      covered = x + width;
      placed.push({ x, make: () => this.makeBar(clip, x, width) });
    });
    return placed;
  }

  /**
   * @param {Clip} clip
   * @param {number} x
   * @param {number} width
   */
  makeBar({ animation, name, role, framerate }, x, width) {
    const arrow = framerate < 0 ? "◀ " : "";
    const labels = name
      ? [`${arrow}${name} · ${animation}`, arrow + name, arrow]
      : [arrow + animation, arrow];
    const label = labels.find((text) => this.measurer.widthOf(text) <= width);
    const bar = make(
      "div",
      `bar ${role}${arrow && " reversed"}`,
      !!label && make("span", "", label),
    );
    bar.style.width = `${width}px`;
    return atPixel(bar, x);
  }

  /**
   * Gives each mark the first row that has room for its label. Without one it is a bare tick.
   * @param {Lane} lane
   * @param {number} rows
   */
  placeMarks(lane, rows) {
    const rowEnds = Array(rows).fill(0);
    /** @type {Placed[]} */
    const placed = [];
    let lastTick = -Infinity;
    for (const mark of this.data.marks.filter((mark) => mark.lane === lane)) {
      const [x, label] = [mark.frame * this.scale, labelOf(mark)];
      const width = this.measurer.widthOf(label);
      const isFlipped = x + width > this.width;
      const left = isFlipped ? x - width + 2 : x;
      const row = rowEnds.findIndex((end) => end <= left);
      if (row >= 0) {
        rowEnds[row] = left + width + 1;
        placed.push({
          x,
          make: () => makeMark(mark, isFlipped ? "flipped" : "", left, { label, width, row }),
        });
      } else if (mark.failed ? x > lastTick : x >= lastTick + SPACE.ticks) {
        lastTick = x;
        placed.push({ x, make: () => makeMark(mark, "tick", x) });
      }
    }
    return placed;
  }
}

/** @param {Mark} mark */
function labelOf({ label, origin }) {
  if (origin) return `${label} · ${origin.keyframe}`;
  return label.length > MAX_LABEL_LETTERS ? `${label.slice(0, MAX_LABEL_LETTERS - 1)}…` : label;
}

/**
 * @param {Mark} mark
 * @param {string} shape
 * @param {number} left
 * @param {{ label: string, width: number, row: number }} [text]
 */
function makeMark(mark, shape, left, text) {
  const element = make("div", `mark ${shape}${mark.failed ? " failed" : ""}`, text?.label ?? null);
  element.dataset.frame = String(mark.frame);
  if (mark.origin) element.dataset.key = JSON.stringify(mark.origin);
  if (text) {
    element.style.width = `${text.width}px`;
    element.style.setProperty("--row", String(text.row));
  } else {
    element.title = labelOf(mark);
  }
  return atPixel(element, left);
}

/**
 * @param {HTMLElement} element
 * @param {number} x
 */
function atPixel(element, x) {
  element.style.left = `${x}px`;
  return element;
}
