// The words around the picture: the heading, the state at the cursor, the findings and the hooks.

/** @import { AnimationFacts, Clip, Hook, Mark, Subject } from "./types.js" */
/** @import { Recording } from "./recording.js" */
import { byId, copyButton, counted, make, setText } from "./dom.js";
import { valueAt } from "./recording.js";

/** Longer lists of events, of troubles and of animations are cut short. */
const MAX_LISTED = 100;

export class Inspector {
  /** @type {number | null} How many marks had passed when the latest were listed. */
  marksPassed = null;
  /** @type {Map<string, HTMLElement>} An animation's card by its id, and a keyframe's hooks by both. */
  elements = new Map();
  /** @type {(HTMLElement | undefined)[]} */
  highlighted = [];
  /** @type {(id: string) => HTMLElement | null} Makes a control that saves a record, where there is a program to ask. */
  makeSaver = () => null;

  /** @param {(frame: number) => void} seek */
  constructor(seek) {
    this.seek = seek;
    const position = () => `${byId("clip-id").textContent} frame ${byId("keyframe").textContent}`;
    byId("position").append(copyButton("Copy the animation and its frame", position));
  }

  /** @param {Recording} recording */
  load(recording) {
    const { subject, findings, marks, animations } = recording.data;
    showHeading(subject);
    this.showRecords(subject);
    const troubles = marks.filter((mark) => mark.failed && mark.lane !== "completions");
    byId("findings").replaceChildren(
      ...findings.map((text) => make("li", text.startsWith("error") ? "failed" : "warning", text)),
      ...shortList(troubles, (mark) => this.makeEvent(mark)),
    );
    this.elements.clear();
    const hookedFirst = [...animations].sort(
      (a, b) => Number(!a.hook_count) - Number(!b.hook_count),
    );
    byId("animations").replaceChildren(
      ...shortList(hookedFirst, (facts) => this.makeCard(recording, facts)),
    );
    this.marksPassed = null;
  }

  /** @param {Subject} subject */
  showRecords({ setup, table, item }) {
    const named = Object.entries({ Object: setup, Table: table, "In hand": item });
    byId("records").replaceChildren(
      ...named.flatMap(([label, id]) => (id ? [this.makeRecord(label, id)] : [])),
    );
  }

  /**
   * @param {Node | string} label
   * @param {string} id
   */
  makeRecord(label, id) {
    const copy = copyButton(`Copy ${id}`, () => id);
    const name = make("span", "name", label);
    return make("h3", "line", name, make("code", "", id), this.makeSaver(id), copy);
  }

  /**
   * @param {Recording} recording
   * @param {number} frame
   */
  show(recording, frame) {
    const { states, clips, keyframes } = recording.data;
    const [state, clip] = [valueAt(states, frame), valueAt(clips, frame)];
    setText("stance", state.stance);
    setText("cycle", state.cycle);
    setText("modifiers", state.modifiers.join(", "));
    setText("pending", state.pending.join(", "));
    setText(
      "root",
      recording
        .root(frame)
        .origin.map((value) => value.toFixed(2).replace("-0.00", "0.00"))
        .join(", "),
    );
    showClip(clip, keyframes[frame]);
    this.showEvents(recording, frame);
    const current = [clip?.animation ?? "", `${clip?.animation} ${keyframes[frame]}`].map((key) =>
      this.elements.get(key),
    );
    this.highlighted.forEach(
      (element) => current.includes(element) || element?.classList.remove("current"),
    );
    current.forEach((element) => element?.classList.toggle("current", true));
    this.highlighted = current;
  }

  /**
   * Lists the marks of the last frame that has any, so that they can be read while it plays on.
   * @param {Recording} recording
   * @param {number} frame
   */
  showEvents(recording, frame) {
    const passed = recording.marksThrough(frame);
    if (passed === this.marksPassed) return;
    this.marksPassed = passed;
    const { marks } = recording.data;
    const latest = passed
      ? marks.slice(recording.marksThrough(marks[passed - 1].frame - 1), passed)
      : [];
    byId("events").replaceChildren(...shortList(latest, (mark) => this.makeEvent(mark)));
  }

  /** @param {Mark} mark */
  makeEvent({ frame, time, lane, label, detail, failed, origin }) {
    const when = this.makeJump(`${time.toFixed(3)} s`, () => frame);
    const from =
      origin && make("p", "detail", `on leaving frame ${origin.keyframe} of ${origin.animation}`);
    const heading = make("p", "line", make("strong", "", label), when);
    return make(
      "li",
      `event ${lane}${failed ? " failed" : ""}`,
      heading,
      from,
      detail && make("p", "detail", detail),
    );
  }

  /**
   * @param {Recording} recording
   * @param {AnimationFacts} facts
   */
  makeCard(recording, { id, frames, parts, hooks, hook_count }) {
    const names = recording.data.clips.flatMap(
      ({ value }) => (value?.animation === id && value.name) || [],
    );
    const name = this.makeJump(names[0] ?? "Animation", () => recording.frameShowing(id, 0));
    const size = `${counted(frames, "frame")} · ${counted(parts, "part")} · ${counted(hook_count, "hook")}`;
    const card = make("article", "", this.makeRecord(name, id), make("p", "size", size));
    this.elements.set(id, card);
    for (const hook of hooks) {
      const key = `${id} ${hook.keyframe}`;
      const list = this.elements.get(key) ?? card.appendChild(make("ul", ""));
      this.elements.set(key, list);
      list.append(this.makeHook(recording, id, hook));
    }
    if (hook_count > hooks.length)
      card.append(make("p", "size", `and ${hook_count - hooks.length} more`));
    return card;
  }

  /**
   * @param {Recording} recording
   * @param {string} id
   * @param {Hook} hook
   */
  makeHook(recording, id, { keyframe, name, payload, only }) {
    const text = `${id} frame ${keyframe}: ${name} ${payload}`.trim();
    const heading = make(
      "p",
      "line",
      this.makeJump(`frame ${keyframe}`, () => recording.frameShowing(id, keyframe)),
      " ",
      make("strong", "", name),
      " ",
      copyButton(`Copy the ${name} hook`, () => text),
    );
    const when = only && (only === "never" ? "never fires" : `${only} only`);
    const detail = [payload, when && `(${when})`].filter(Boolean).join(" ");
    return make("li", "hook", heading, detail && make("p", "detail", detail));
  }

  /**
   * @param {string} label
   * @param {() => number} frame
   */
  makeJump(label, frame) {
    // A link, since the text of a button can't be selected.
    const link = make("a", "jump", label);
    Object.assign(link, { href: "#", draggable: false });
    link.addEventListener("click", (event) => {
      event.preventDefault();
      this.seek(frame());
    });
    return link;
  }
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => HTMLElement} makeItem
 */
function shortList(items, makeItem) {
  const more =
    items.length > MAX_LISTED ? [make("li", "size", `and ${items.length - MAX_LISTED} more`)] : [];
  return [...items.slice(0, MAX_LISTED).map(makeItem), ...more];
}

/** @param {Subject} subject */
function showHeading({ name, setup, table, animation, motion, reading }) {
  const object = name ?? (setup ? `Object ${setup}` : `Table ${table}`);
  const title = [object, motion ?? (animation && `animation ${animation}`)]
    .filter(Boolean)
    .join(" · ");
  const ids = [
    setup ? `setup ${setup}` : "no parts",
    table && `table ${table}`,
    `${reading} reading`,
  ];
  document.title = `${title} – acanim`;
  setText("title", title);
  setText("ids", ids.filter(Boolean).join(" · "));
}

/**
 * @param {Clip | null} clip
 * @param {number} keyframe
 */
function showClip(clip, keyframe) {
  byId("readout").hidden = !clip;
  if (!clip) return;
  const { name, animation, role, low, high, framerate } = clip;
  setText("clip-name", name ?? "Animation");
  setText(
    "clip-facts",
    `${framerate < 0 ? "reversed " : ""}${role}, frames ${low}–${high} at ${framerate} fps`,
  );
  setText("clip-id", animation);
  setText("keyframe", String(keyframe));
}
