// Puts the draws of a client or a viewer into a three.js scene.

import { Group, Matrix4, Vector3 } from "three";
import { Draws } from "../draws.js";
import { Lamps } from "./lamps.js";
import { Materials } from "./materials.js";
import { MeshPool } from "./pool.js";

/** @import { Camera, Intersection } from "three" */
/** @import { Client, Viewer } from "../index.js" */

/**
 * A group of instanced meshes and point lights, for `WebGLRenderer`. The scene's own lights and fog
 * fall on it. It starts out turned so that the game's z, which is up, is three's y.
 */
export class DrawGroup extends Group {
  #source;
  #draws = new Draws();
  #materials;
  #lamps;
  /** By the mesh's id. @type {Map<number, MeshPool>} */
  #pools = new Map();
  /** The first `#usedCount` are the pools that the latest update used. @type {MeshPool[]} */
  #used = [];
  #usedCount = 0;
  #matrix = new Matrix4();
  #eye = new Vector3();
  #view = { eye: new Float64Array(3), viewProjection: this.#matrix.elements };
  #stopListening;

  /**
   * @param {Client | Viewer} source
   * @param {{ maxLights?: number }} [options] How many of the objects' lights shine: the nearest 8 by default.
   */
  constructor(source, { maxLights = 8 } = {}) {
    super();
    this.rotation.x = -Math.PI / 2;
    this.#source = source;
    this.#materials = new Materials(source);
    this.#lamps = new Lamps(this, maxLights);
    this.#stopListening = source.onRelease((what, id) => this.#release(what, id));
  }

  /**
   * Draws what the camera sees. Call it after each frame and its events, before you render.
   * @param {Camera} camera
   */
  update(camera) {
    this.#aim(camera);
    const draws = this.#draws;
    this.#source.draw(draws, this.#view);
    while (this.#usedCount > 0) this.#used[--this.#usedCount].hideAll();
    for (let index = 0; index < draws.batchCount; index++) {
      const batch = draws.batch(index);
      const pool = this.#poolOf(batch.mesh);
      if (pool.isIdle) this.#used[this.#usedCount++] = pool;
      const mesh = pool.show(batch, draws, this.#materials.described(batch.material));
      mesh.material = this.#materials.forBlending(batch.material, batch.blending);
      // Clipped surfaces go before the scene's own transparent objects, and blended ones after them.
      mesh.renderOrder = batch.blending.writesDepth ? -1 : index + 1;
      mesh.castShadow = this.castShadow && batch.blending.writesDepth;
      mesh.receiveShadow = this.receiveShadow;
    }
    this.#lamps.update(draws, this.#eye);
  }

  /**
   * The id of the object that a `Raycaster` has hit, if it is one of this group's.
   * @param {Intersection} hit
   */
  idAt({ object, instanceId }) {
    if (object.parent !== this || instanceId === undefined) return undefined;
    return this.#draws.idOf(object.userData.firstInstance + instanceId);
  }

  /** Frees all that it has on the GPU, and leaves the scene. */
  dispose() {
    this.#stopListening();
    for (const id of this.#pools.keys()) this.#release("mesh", id);
    this.#materials.releaseAll();
    this.removeFromParent();
  }

  /** @param {Camera} camera */
  #aim(camera) {
    camera.updateWorldMatrix(true, false);
    this.updateWorldMatrix(true, false);
    const matrix = this.#matrix.copy(this.matrixWorld).invert();
    this.#eye
      .setFromMatrixPosition(camera.matrixWorld)
      .applyMatrix4(matrix)
      .toArray(this.#view.eye);
    matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    matrix.multiply(this.matrixWorld);
  }

  /** @param {number} id */
  #poolOf(id) {
    let pool = this.#pools.get(id);
    if (!pool) this.#pools.set(id, (pool = new MeshPool(this, this.#source.mesh(id))));
    return pool;
  }

  /** @type {import("../events.js").ReleaseListener} */
  #release = (what, id) => {
    if (what === "material") this.#materials.releaseMaterial(id);
    else if (what === "image") this.#materials.releaseImage(id);
    else {
      this.#pools.get(id)?.dispose();
      this.#pools.delete(id);
    }
  };
}
