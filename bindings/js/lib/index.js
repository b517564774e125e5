// The package's public names.

export { Assets, townSquare } from "./assets.js";
export { Checkpoint, Client } from "./client.js";
export { Draws } from "./draws.js";
export { Motion, Sample } from "./generated/names.js";
export { Parts } from "./parts.js";
export { Viewer } from "./viewer.js";

/** @typedef {import("./assets.js").RecordKind} RecordKind */
/** @typedef {import("./check.js").Bytes} Bytes */
/** @typedef {import("./client.js").ObjectState} ObjectState */
/** @typedef {import("./client.js").Received} Received */
/** @typedef {import("./collide.js").Collide} Collide */
/** @typedef {import("./collide.js").Step} Step */
/** @typedef {import("./draws.js").Batch} Batch */
/** @typedef {import("./draws.js").Light} Light */
/** @typedef {import("./draws.js").View} View */
/** @typedef {import("./events.js").ClientEvent} ClientEvent */
/** @typedef {import("./gallery.js").Blending} Blending */
/** @typedef {import("./gallery.js").Image} Image */
/** @typedef {import("./gallery.js").Material} Material */
/** @typedef {import("./gallery.js").Mesh} Mesh */
/** @typedef {import("./storage.js").ArchiveSource} ArchiveSource */
/** @typedef {import("./storage.js").Storage} Storage */
/** @typedef {import("./viewer.js").Garment} Garment */
