// Keeps what is shown, and the place in it, after the # of the page's address.

/** @import { Place, Player } from "./player.js" */

/** Browsers limit how often a page may rewrite its address. */
const WRITE_MILLISECONDS = 150;
const STORAGE_KEY = "acanim";

export class Address {
  /** @type {Record<string, string>} What the workbench shows. It comes ahead of the place. */
  selection = {};
  timer = 0;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    player.onChange = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => history.replaceState(null, "", this.text), WRITE_MILLISECONDS);
    };
    addEventListener("popstate", () => clearTimeout(this.timer));
    // The address has no time while it plays, since each would be a line in the browser's history.
    addEventListener("pagehide", () =>
      storage()?.setItem(STORAGE_KEY, JSON.stringify(player.place)),
    );
  }

  get fields() {
    return new URLSearchParams(location.hash.slice(1));
  }

  get text() {
    const { time = 0, key, isPaused, speed, camera, anchor } = this.player.place;
    /** @param {number[]} numbers */
    const written = (numbers) => numbers.map((value) => Number(value.toFixed(4))).join("_");
    const fields = new URLSearchParams(this.selection);
    if (isPaused) fields.set("t", written([time]));
    if (key) fields.set("key", `${key.animation}_${key.keyframe}`);
    if (speed) fields.set("speed", speed);
    if (camera) fields.set("camera", written(camera));
    if (anchor) fields.set("anchor", written(anchor));
    return `#${fields}`;
  }

  /** Makes what is shown now a new step of the browser's history. */
  push() {
    if (this.text !== location.hash) history.pushState(null, "", this.text);
  }

  /** @returns {Place} without whatever the address has wrong */
  read() {
    const { fields } = this;
    /** @type {(name: string, count: number) => number[] | undefined} */
    const numbers = (name, count) => {
      const values = fields.get(name)?.split("_").map(Number);
      return values?.length === count && values.every((value) => Math.abs(value) < 1e9)
        ? values
        : undefined;
    };
    const time = numbers("t", 1)?.[0];
    const speed = fields.get("speed") ?? undefined;
    const [animation, keyframe] = fields.get("key")?.split("_") ?? [];
    return {
      time,
      key: keyframe ? { animation, keyframe: Number(keyframe) } : undefined,
      isPaused: time !== undefined,
      speed,
      camera: numbers("camera", 6),
      anchor: numbers("anchor", 3),
    };
  }

  /** @returns {Place} the address's, or after a reload the very one that the page was left at */
  opening() {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    const stored = visit?.type === "reload" && storage()?.getItem(STORAGE_KEY);
    return stored ? JSON.parse(stored) : this.read();
  }
}

/** A browser that is set to keep no data refuses even this. */
export function storage() {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}
