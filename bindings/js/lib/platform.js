// What a browser and Node.js do differently. These are a browser's ways, and `node.js` replaces them.

/** @import { Storage } from "./storage.js" */

export const platform = {
  /** @type {(url: URL) => Promise<Response | Uint8Array>} */
  readModule: (url) => fetch(url),

  /** @type {(path: string | URL) => Storage} */
  openPath(path) {
    throw new TypeError(`a browser can't open the path ${path}: give a File, a Blob or bytes`);
  },

  /** @type {(portal: string | URL) => Storage | undefined} */
  findHighRes: () => undefined,
};
