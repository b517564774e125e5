// In a page or a worker: opens a File, and counts the bytes that are taken from it.

import * as acanim from "./node_modules/acanim/lib/index.js";
import { digest } from "./square.mjs";

let bytesRead = 0;

/** It can only be read in slices. */
function watched(file) {
  const slice = (start, end) => {
    const piece = Blob.prototype.slice.call(file, start, end);
    bytesRead += piece.size;
    return piece;
  };
  return Object.assign(file, { slice, arrayBuffer: null, bytes: null, stream: null });
}

export async function playOn(file) {
  return { digest: await digest(acanim, await acanim.Assets.open(watched(file))), bytesRead };
}

if (!globalThis.document) onmessage = ({ data }) => playOn(data).then(postMessage, reportError);
