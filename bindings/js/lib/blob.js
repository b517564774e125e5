// Reading a File piece by piece. A client finds out in the middle of a frame which records it needs,
// so the reads can't be asynchronous.

const PAGE = 4096;
/** 32 MB. */
const PAGES_KEPT = 8192;
/** A read costs about as much however short it is, so it takes at least this many pages. */
const SHORTEST_RUN = 16;
/** Reads of neighbouring pages double in size, up to this many. */
const LONGEST_RUN = 256;
/** How long `inSlices` keeps the thread at a time, in milliseconds. */
const SLICE = 30;

/** @typedef {{ end?: number, isOver: boolean, shortestRun: number }} Slice */

/** Only workers have it. @type {(new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer }) | undefined} */
const WorkerReader = /** @type {any} */ (globalThis).FileReaderSync;

/**
 * A page's own thread has one way to read a Blob and wait: a synchronous request for its `blob:`
 * address. That may only give text, and in this character set each character is one byte.
 * @param {Blob} blob
 */
function readByRequest(blob) {
  // The first byte keeps the data from being taken for a byte order mark.
  const url = URL.createObjectURL(new Blob(["-", blob]));
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send();
    const text = request.responseText;
    const bytes = new Uint8Array(Math.max(text.length - 1, 0));
    for (let index = 0; index < bytes.length; index++) bytes[index] = text.charCodeAt(index + 1);
    return bytes;
  } finally {
    URL.revokeObjectURL(url);
  }
}

/** @param {Blob} blob */
function readNow(blob) {
  const unreadable =
    "the file can't be read: it has changed since it was chosen" +
    (WorkerReader ? "" : ", or the page's policy forbids synchronous requests for blob: addresses");
  let bytes;
  try {
    bytes = WorkerReader
      ? new Uint8Array(new WorkerReader().readAsArrayBuffer(blob))
      : readByRequest(blob);
  } catch (cause) {
    throw new Error(unreadable, { cause });
  }
  if (bytes.length !== blob.size) throw new Error(unreadable);
  return bytes;
}

export class BlobStorage {
  #blob;
  /** By number, with the one that was used last at the end. @type {Map<number, Uint8Array>} */
  #pages = new Map();
  #run = { end: -1, length: 1 };
  /** Set during `inSlices`. @type {Slice | undefined} */
  #slice;

  /** @param {Blob} blob */
  constructor(blob) {
    if (!WorkerReader && !globalThis.XMLHttpRequest) {
      throw new TypeError(
        "only a page or a worker can read a Blob in pieces: give a path or bytes",
      );
    }
    this.#blob = blob;
    this.size = blob.size;
    this.name = blob instanceof File ? blob.name : undefined;
  }

  /**
   * @param {number} offset
   * @param {Uint8Array} into
   */
  read(offset, into) {
    for (let done = 0; done < into.length;) {
      const start = (offset + done) % PAGE;
      const page = this.#page((offset + done - start) / PAGE);
      const piece = page.subarray(start, start + into.length - done);
      into.set(piece, done);
      done += piece.length;
    }
  }

  /**
   * Does work that reads all over the file, and lets the page go on meanwhile. When its time is up a
   * read fails, and `work` is later run again from its start, now over the pages that are kept.
   * @param {() => void} work
   * @param {boolean} isScattered whether it needs small pieces from many places, as a directory does
   */
  async inSlices(work, isScattered) {
    const shortestRun = isScattered ? 1 : SHORTEST_RUN;
    for (;;) {
      const slice = (this.#slice = { isOver: false, shortestRun });
      try {
        return work();
      } catch (error) {
        if (!slice.isOver) throw error;
      } finally {
        this.#slice = undefined;
      }
      // Unlike a timer, this isn't slowed down while the page is hidden.
      await this.#blob.slice(0, 1).arrayBuffer();
    }
  }

  /** @param {number} number */
  #page(number) {
    const page = this.#pages.get(number) ?? this.#readRun(number);
    this.#pages.delete(number);
    this.#pages.set(number, page);
    return page;
  }

  /** @param {number} first */
  #readRun(first) {
    if (this.#slice) stopIfLate(this.#slice);
    else this.#dropOldPages();
    const doubled = first === this.#run.end ? Math.min(2 * this.#run.length, LONGEST_RUN) : 0;
    const length = Math.max(doubled, this.#slice?.shortestRun ?? SHORTEST_RUN);
    const bytes = readNow(this.#blob.slice(first * PAGE, (first + length) * PAGE));
    this.#run = { end: first + length, length };
    for (let start = PAGE; start < bytes.length; start += PAGE) {
      this.#pages.set(first + start / PAGE, bytes.slice(start, start + PAGE));
    }
    return bytes.slice(0, PAGE);
  }

  #dropOldPages() {
    for (const number of this.#pages.keys()) {
      if (this.#pages.size <= PAGES_KEPT) break;
      this.#pages.delete(number);
    }
  }
}

/**
 * A slice's time starts at its first read, so that each gets further than the last.
 * @param {Slice} slice
 */
function stopIfLate(slice) {
  const now = performance.now();
  slice.end ??= now + SLICE;
  slice.isOver = now > slice.end;
  if (slice.isOver) throw new Error("the slice is over");
}
