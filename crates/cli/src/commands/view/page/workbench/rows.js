// What each of the sidebar's tabs lists, for a search.

/** @import { Dye, Motion, Records, Stance, Subject } from "../player/types.js" */
/** @import { Row, Rows } from "./list.js" */
/** @import { Choice } from "./server.js" */

/** With more motions than this, only the chosen stance is unfolded at first. */
const MAX_UNFOLDED = 60;

/**
 * All that the lists are made from.
 * @typedef {object} Shelf
 * @property {Records} records
 * @property {Record<string, string[] | undefined>} hooks the types that each animation has
 * @property {Stance[]} stances
 * @property {string[]} fits the tables that fit the object, best first
 * @property {string[]} clothes the clothing tables that have a cut for the object
 * @property {Dye[]} dyes those of the one that it wears
 * @property {Choice} choice
 * @property {Subject | undefined} subject
 * @property {Map<string, boolean>} folds whether a stance is unfolded, where the user has said
 */

/**
 * What a click on a row does.
 * @typedef {object} Actions
 * @property {(stance?: string, motion?: string) => void} playMotion or with neither, the tour
 * @property {(stance: string, isUnfolded: boolean) => void} fold
 * @property {(id: string) => void} showObject
 * @property {(id: string) => void} showTable on an object that it fits
 * @property {(id: string) => void} useTable on this object
 * @property {(id: string) => void} showAnimation
 * @property {(id: string) => void} hold
 * @property {(fields: Record<string, string | undefined>) => void} dress
 * @property {() => void} showReplay
 * @property {(script: string) => void} playScript
 */

/** @typedef {{ count: number, rows: Rows, current: number }} Listing with its count of matches, and the index of what is shown */

export class Search {
  /**
   * @param {string} text of which each word has to be in a row's id, names or hooks
   * @param {Shelf} shelf
   * @param {Actions} actions
   */
  constructor(text, shelf, actions) {
    this.words = text.toLowerCase().split(/\s+/).filter(Boolean);
    this.shelf = shelf;
    this.actions = actions;
  }

  /** @param {string} text */
  matches(text) {
    if (!this.words.length) return true;
    const lower = text.toLowerCase();
    return this.words.every((word) => lower.includes(word));
  }

  /** @returns {Listing} */
  motions() {
    const { shelf, actions, words } = this;
    const { stances, choice } = shelf;
    if (!stances.length)
      return { count: 0, rows: [...this.withoutTable(), ...this.replayRows()], current: 0 };
    const isSmall = stances.reduce((sum, stance) => sum + stance.motions.length, 0) <= MAX_UNFOLDED;
    const isTour = ["stance", "motion", "script", "animation", "replay"].every(
      (field) => !(field in choice),
    );
    /** @type {Row[]} */
    const rows = words.length
      ? []
      : [
          { label: "A tour of the table", isCurrent: isTour, pick: () => actions.playMotion() },
          ...this.replayRows(),
        ];
    /** @param {string} id */
    const withHooks = (id) => `${id} ${shelf.hooks[id] ?? ""}`;
    let count = 0;
    for (const { name, motions } of stances) {
      const found = motions.filter((motion) =>
        this.matches(`${name} ${motion.name} ${motion.animations.map(withHooks).join(" ")}`),
      );
      const isChosen = name === (choice.stance ?? stances[0].name);
      const isUnfolded = words.length > 0 || (shelf.folds.get(name) ?? (isSmall || isChosen));
      if (found.length || !words.length) rows.push(this.stanceRow(name, isUnfolded));
      if (isUnfolded) rows.push(...found.map((motion) => this.motionRow(name, motion, isChosen)));
      count += found.length;
    }
    return { count, rows, current: rows.findIndex((row) => row.isCurrent) };
  }

  /** @returns {Row[]} */
  replayRows() {
    const { records, subject } = this.shelf;
    const row = { label: `A replay of ${records.replay}`, isCurrent: Boolean(subject?.replay) };
    return records.replay && !this.words.length ? [{ ...row, pick: this.actions.showReplay }] : [];
  }

  /**
   * A click enters the stance, and another folds it.
   * @param {string} name
   * @param {boolean} isUnfolded
   * @returns {Row}
   */
  stanceRow(name, isUnfolded) {
    const { shelf, actions } = this;
    const isCurrent = shelf.choice.stance === name && !shelf.choice.motion;
    const pick = () => {
      actions.fold(name, !(isCurrent && isUnfolded));
      if (!isCurrent) actions.playMotion(name);
    };
    return {
      label: name,
      note: "stance",
      look: isUnfolded ? "stance unfolded" : "stance",
      isCurrent,
      pick,
    };
  }

  /**
   * @param {string} stance
   * @param {Motion} motion
   * @param {boolean} isChosenStance
   * @returns {Row}
   */
  motionRow(stance, { name, kind }, isChosenStance) {
    const isCurrent = isChosenStance && this.shelf.choice.motion === name;
    return {
      label: name,
      note: kind,
      look: "motion",
      isCurrent,
      pick: () => this.actions.playMotion(stance, name),
    };
  }

  /** @returns {Row[]} */
  withoutTable() {
    const { fits, records, subject } = this.shelf;
    if (!subject || subject.replay || this.words.length) return [];
    const offers = fits.map((id) => ({
      label: id,
      note: records.names[id],
      look: "id",
      pick: () => this.actions.useTable(id),
    }));
    return [
      {
        label: fits.length
          ? "It has no table. These fit it:"
          : "It has no table, and none fits it.",
      },
      ...offers,
    ];
  }

  objects() {
    const { records, subject } = this.shelf;
    /** @param {string} id */
    const noteOf = (id) => records.names[id] ?? (id.startsWith("0x01") ? "mesh" : "");
    return this.ofIds(records.objects, noteOf, subject?.setup, (id) => ({
      pick: () => this.actions.showObject(id),
      hold: subject?.has_hand && id !== subject.setup ? () => this.actions.hold(id) : undefined,
    }));
  }

  tables() {
    const { records, subject } = this.shelf;
    const fits = new Set(this.shelf.fits);
    const ids = [...fits, ...records.tables.filter((id) => !fits.has(id))];
    /** @param {string} id */
    const noteOf = (id) => [records.names[id], fits.has(id) && "fits"].filter(Boolean).join(" · ");
    return this.ofIds(ids, noteOf, subject?.table, (id) => ({
      pick: () => (fits.has(id) ? this.actions.useTable(id) : this.actions.showTable(id)),
    }));
  }

  /** An animation goes by the names of the motions that play it in the object's table, and by its hooks. */
  animations() {
    const { records, subject, stances, hooks } = this.shelf;
    /** @type {Map<string, Set<string>>} */
    const names = new Map();
    for (const { name, animations } of stances.flatMap((stance) => stance.motions))
      for (const id of animations) names.set(id, (names.get(id) ?? new Set()).add(name));
    /** @param {string} id */
    const noteOf = (id) =>
      [[...(names.get(id) ?? [])].join(", "), hooks[id]?.join(", ")].filter(Boolean).join(" · ");
    return this.ofIds(records.animations, noteOf, subject?.animation, (id) => ({
      pick: () => this.actions.showAnimation(id),
    }));
  }

  /**
   * @param {string[]} ids
   * @param {(id: string) => string} describe
   * @param {string | null | undefined} shown
   * @param {(id: string) => Partial<Row>} clicks
   * @returns {Listing}
   */
  ofIds(ids, describe, shown, clicks) {
    const edited = new Set(this.shelf.records.edited);
    /** @param {string} id */
    const noteOf = (id) =>
      edited.has(id) ? ["edited", describe(id)].filter(Boolean).join(" · ") : describe(id);
    const found = this.words.length ? ids.filter((id) => this.matches(`${id} ${noteOf(id)}`)) : ids;
    /** @param {number} index */
    const at = (index) => {
      const id = found[index];
      return { label: id, note: noteOf(id), look: "id", isCurrent: id === shown, ...clicks(id) };
    };
    return {
      count: found.length,
      rows: { length: found.length, at },
      current: found.indexOf(shown ?? ""),
    };
  }
}
