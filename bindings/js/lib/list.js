// Copying a list out of the module's memory. A view of that memory would become empty whenever the
// memory grew, such as when the host asks for a mesh in the middle of its draws.

import { buffer, slate } from "./slate.js";

/** A window may be this many words longer than twice the list, before a shorter one is made. */
const MOST_SLACK = 1 << 15;

export class List {
  words = new Uint32Array(0);
  floats = new Float32Array(0);
  /** How many words count. */
  length = 0;
  /**
   * A view of the module's list. Making one allocates, so it is a little too long, and is kept while
   * the list's length changes a little. The words past the list's end are copied too, and don't count.
   */
  #window = new Uint32Array(0);

  /** @param {number} number which of the lists that the slate points to */
  replace(number) {
    const address = slate()[2 * number];
    const count = (this.length = slate()[2 * number + 1] | 0);
    if (count === 0) return;
    const { byteOffset, length } = this.#window;
    if (byteOffset !== address || length < count || length > 2 * count + MOST_SLACK) {
      const room = (buffer().byteLength - address) / 4;
      this.#window = new Uint32Array(buffer(), address, Math.min(count + (count >> 4) + 256, room));
    }
    if (this.#window.length > this.words.length) this.#grow();
    this.words.set(this.#window);
  }

  #grow() {
    const words = new Uint32Array(Math.ceil(1.5 * this.#window.length));
    [this.words, this.floats] = [words, new Float32Array(words.buffer)];
  }
}
