// What a client and a viewer have in common: they draw, and say what the ids in their draws stand for.

import { shown, word } from "./check.js";
import { Draws, writeView } from "./draws.js";
import { takeEvent } from "./events.js";
import { imageOf, materialOf, meshOf } from "./gallery.js";
import { orThrow } from "./module.js";

/** @import { View } from "./draws.js" */
/** @import { ReleaseListener } from "./events.js" */

export class Drawer {
  /** @type {import("./handle.js").Handle<import("./generated/acanim.js").Client | import("./generated/acanim.js").Viewer>} */
  #handle;
  /** @type {Set<ReleaseListener>} */
  #listeners = new Set();

  /**
   * @protected
   * @param {any} handle
   */
  constructor(handle) {
    this.#handle = handle;
  }

  /**
   * Replaces the contents of `draws` with what may be seen in a view. Without a view it draws
   * everything, at full detail, and doesn't turn billboards.
   * @param {Draws} draws
   * @param {View} [view]
   */
  draw(draws, view) {
    if (!(draws instanceof Draws)) throw new TypeError(`${shown(draws)} isn't a Draws`);
    orThrow(this.#handle.raw.draw(writeView(view)));
    draws.take();
  }

  /**
   * The triangles of a batch's mesh. Ask once, and keep what you make of them until they are released.
   * @param {number} id
   */
  mesh(id) {
    return meshOf(this.#handle.raw.mesh(word(id, "a mesh's id")));
  }

  /**
   * A batch's material.
   * @param {number} id
   */
  material(id) {
    return materialOf(this.#handle.raw.material(word(id, "a material's id")));
  }

  /**
   * The pixels of a material's image.
   * @param {number} id
   */
  image(id) {
    return imageOf(this.#handle.raw.image(word(id, "an image's id")));
  }

  /**
   * Has `listener` told of each mesh, material and image that is no longer shown. A client tells it
   * while you take the events. Returns a function that ends this.
   * @param {ReleaseListener} listener
   */
  onRelease(listener) {
    if (typeof listener !== "function") throw new TypeError(`${shown(listener)} isn't a function`);
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Gives its memory back now. The garbage collector would do that too, but can't see how much it is. */
  free() {
    this.#handle.free();
  }

  /** @protected */
  takeEvent() {
    return takeEvent(this.#handle, this.#listeners);
  }
}
