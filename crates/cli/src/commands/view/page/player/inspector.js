// The words around the picture: the heading, the state at the cursor, the findings and the hooks.

/** @import { Key } from "./recording.js" */
/** @import { AnimationFacts, Clip, Hook, Mark, Note, Subject } from "./types.js" */
/** @import { Recording } from "./recording.js" */
import { byId, copyButton, counted, make, makeLink, setText } from "./dom.js";
import { makeFinding } from "./findings.js";
import { valueAt } from "./recording.js";

/** Longer lists of events, of troubles and of animations are cut short. */
const MAX_LISTED = 100;

export class Inspector {
  /** @type {number | null} How many marks had passed when the latest were listed. */
  marksPassed = null;
  /** @type {Map<string, HTMLElement>} A record's card by its id, and a keyframe's hooks by both. */
  elements = new Map();
  /** @type {(HTMLElement | undefined)[]} */
  highlighted = [];
  /** @type {(id: string) => HTMLElement | null} Makes a control that saves a record, where there is a program to ask. */
  makeSaver = () => null;
  /** @type {(facts: AnimationFacts, hook?: Hook) => HTMLElement[]} Makes the controls that edit a hook or add one, likewise. */
  makeHookTools = () => [];
  /** @type {(note: Note) => void} What a click on a finding does. The workbench can also play its motion. */
  follow = (note) => this.reveal(note.records[0]);

  /** @param {(frame: number, key?: Key) => void} seek */
  constructor(seek) {
    this.seek = seek;
    const position = () => `${byId("clip-id").textContent} frame ${byId("keyframe").textContent}`;
    byId("position").append(copyButton("Copy the animation and its frame", position));
  }

  /** @param {Recording} recording */
  load(recording) {
    const { subject, findings, files, marks, animations } = recording.data;
    showHeading(subject);
    const troubles = marks.filter((mark) => mark.failed && mark.lane !== "completions");
    byId("findings").replaceChildren(
      ...findings.map((note) => makeFinding(note, files, () => this.follow(note))),
      ...shortList(troubles, (mark) => this.makeEvent(mark)),
    );
    this.elements.clear();
    const hookedFirst = [...animations].sort(
      (a, b) => Number(!a.hook_count) - Number(!b.hook_count),
    );
    byId("animations").replaceChildren(
      ...shortList(hookedFirst, (facts) => this.makeCard(recording, facts)),
    );
    this.showRecords(recording);
    this.marksPassed = null;
  }

  /** @param {string} text of a finding that only the page could make */
  warn(text) {
    byId("findings").append(make("li", "warning", `warning: ${text}`));
  }

  /**
   * Gives a card to the object's own records, and to any other that has a finding.
   * @param {Recording} recording
   */
  showRecords({ data: { subject, findings, files } }) {
    const own = [
      ["Object", subject.setup],
      ["Table", subject.table],
      ["In hand", subject.item],
      ["Wears", subject.clothing],
    ];
    const faulty = findings.flatMap((note) => note.records).map((id) => ["With a finding", id]);
    byId("records").replaceChildren();
    for (const [label, id] of [...own, ...faulty]) {
      if (!id || this.elements.has(id)) continue;
      const card = make("div", "record", ...this.makeRecord(label, id, files[id]));
      this.elements.set(id, byId("records").appendChild(card));
    }
  }

  /**
   * @param {Node | string | null} label
   * @param {string} id
   * @param {string | undefined} file
   */
  makeRecord(label, id, file) {
    const copy = copyButton(`Copy ${id}`, () => id);
    const name = make("span", "name", label);
    const heading = make("h3", "line", name, make("code", "", id), this.makeSaver(id), copy);
    return [heading, file ? make("p", "detail", file) : null];
  }

  /**
   * Goes to a record's card.
   * @param {string} id
   */
  reveal(id) {
    const card = this.elements.get(id);
    if (!card) return;
    card.tabIndex = -1;
    card.focus();
  }

  /**
   * @param {Recording} recording
   * @param {number} frame
   * @param {Key} [key] that is shown in place of the frame's own
   */
  show(recording, frame, key) {
    const { states, clips } = recording.data;
    const [state, playing] = [valueAt(states, frame), valueAt(clips, frame)];
    const { animation, keyframe } = key ?? recording.keyAt(frame);
    const clip =
      playing?.animation === animation
        ? playing
        : clips.find(({ value }) => value?.animation === animation)?.value;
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
    showClip(clip ?? null, keyframe);
    this.showEvents(recording, frame);
    const current = [animation, `${animation} ${keyframe}`].map((name) => this.elements.get(name));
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
    const when = makeLink(`${time.toFixed(3)} s`, () => this.seek(frame, origin ?? undefined));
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
  makeCard(recording, facts) {
    const { id, frames, parts, hooks, hook_count } = facts;
    const names = recording.data.clips.flatMap(
      ({ value }) => (value?.animation === id && value.name) || [],
    );
    const name = makeLink(names[0] ?? "Animation", () =>
      this.seek(recording.frameShowing({ animation: id, keyframe: 0 })),
    );
    const size = `${counted(frames, "frame")} · ${counted(parts, "part")} · ${counted(hook_count, "hook")}`;
    const record = this.makeRecord(name, id, recording.data.files[id]);
    const card = make("article", "", ...record, make("p", "size", size));
    this.elements.set(id, card);
    for (const hook of hooks) {
      const key = `${id} ${hook.keyframe}`;
      const list = this.elements.get(key) ?? card.appendChild(make("ul", ""));
      this.elements.set(key, list);
      list.append(this.makeHook(recording, facts, hook));
    }
    if (hook_count > hooks.length)
      card.append(make("p", "size", `and ${hook_count - hooks.length} more`));
    card.append(...this.makeHookTools(facts));
    return card;
  }

  /**
   * @param {Recording} recording
   * @param {AnimationFacts} facts
   * @param {Hook} hook
   */
  makeHook(recording, facts, hook) {
    const [{ id }, { keyframe, name, payload, only }] = [facts, hook];
    const text = `${id} frame ${keyframe}: ${name} ${payload}`.trim();
    const key = { animation: id, keyframe };
    const heading = make(
      "p",
      "line",
      makeLink(`frame ${keyframe}`, () => this.seek(recording.frameShowing(key, only), key)),
      " ",
      make("strong", "", name),
      " ",
      copyButton(`Copy the ${name} hook`, () => text),
    );
    const tools = make("span", "tools", ...this.makeHookTools(facts, hook));
    const when = only && (only === "never" ? "never fires" : `${only} only`);
    const detail = [payload, when && `(${when})`].filter(Boolean).join(" ");
    return make("li", "hook", heading, make("p", "detail", tools, detail));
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
function showHeading({ name, setup, table, animation, motion, reading, replay }) {
  const object = name ?? (setup ? `Object ${setup}` : `Table ${table}`);
  const title = [
    replay ? `Replay of ${replay}` : object,
    motion ?? (animation && `animation ${animation}`),
  ]
    .filter(Boolean)
    .join(" · ");
  const ids = [
    setup ? `setup ${setup}` : "no parts",
    table && `table ${table}`,
    `${reading} reading`,
  ];
  document.title = `${title} – acanim`;
  setText("title", title);
  setText("ids", replay ? "" : ids.filter(Boolean).join(" · "));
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
