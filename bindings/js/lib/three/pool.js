// The instanced meshes that draw one of the game's meshes. WebGL can't start a call in the middle of a
// buffer of instances, so each batch of a frame needs one of its own.

import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Sphere,
  Vector3,
} from "three";
import { Draws } from "../draws.js";

/** @import { Group } from "three" */
/** @import { Batch, Material, Mesh } from "../index.js" */

/** The draws are culled already, so three needn't work out bounds for instances that always move. */
const EVERYWHERE = new Sphere(new Vector3(), Infinity);

export class MeshPool {
  #group;
  #vertices;
  #indices;
  /** The first `#shownCount` are in use. @type {InstancedMesh[]} */
  #meshes = [];
  #shownCount = 0;

  /**
   * @param {Group} group
   * @param {Mesh} mesh
   */
  constructor(group, { vertices, indices }) {
    this.#group = group;
    this.#vertices = new InterleavedBuffer(vertices, 8);
    this.#indices = new BufferAttribute(indices, 1);
  }

  get isIdle() {
    return this.#shownCount === 0;
  }

  hideAll() {
    while (this.#shownCount > 0) {
      const mesh = this.#meshes[--this.#shownCount];
      mesh.visible = false;
      // A raycaster hits what is invisible too.
      mesh.count = 0;
    }
  }

  /**
   * Fills the next mesh with a batch's instances.
   * @param {Batch} batch
   * @param {Draws} draws
   * @param {Material} material
   */
  show(batch, draws, material) {
    const mesh = this.#withRoom(this.#shownCount++, batch.instanceCount);
    mesh.visible = true;
    mesh.count = batch.instanceCount;
    mesh.userData.firstInstance = batch.firstInstance;
    mesh.geometry.setDrawRange(batch.firstIndex, batch.indexCount);
    copyMatrices(batch, draws, mesh);
    copyLooks(batch, draws, material, mesh.geometry);
    return mesh;
  }

  dispose() {
    this.hideAll();
    for (const mesh of this.#meshes.splice(0)) {
      mesh.removeFromParent().dispose();
      mesh.geometry.dispose();
    }
  }

  /**
   * @param {number} place
   * @param {number} count
   */
  #withRoom(place, count) {
    const old = this.#meshes[place];
    if (old?.instanceMatrix.count >= count) return old;
    if (old) disposeAlone(old);
    const [room, geometry] = [2 * count, this.#newGeometry()];
    geometry.setAttribute("instanceLook", perInstance(room, 3));
    geometry.setAttribute("instanceScroll", perInstance(room, 2));
    const mesh = new InstancedMesh(geometry, old?.material, room);
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    Object.assign(mesh, {
      frustumCulled: false,
      matrixAutoUpdate: false,
      boundingSphere: EVERYWHERE,
    });
    // With no matrix of its own to update, it wouldn't otherwise take the group's.
    mesh.matrixWorldNeedsUpdate = true;
    this.#group.add(mesh);
    return (this.#meshes[place] = mesh);
  }

  #newGeometry() {
    return new BufferGeometry()
      .setIndex(this.#indices)
      .setAttribute("position", new InterleavedBufferAttribute(this.#vertices, 3, 0))
      .setAttribute("normal", new InterleavedBufferAttribute(this.#vertices, 3, 3))
      .setAttribute("uv", new InterleavedBufferAttribute(this.#vertices, 2, 6));
  }
}

/**
 * Frees a mesh's instances, and not the triangles that it shares with the others.
 * @param {InstancedMesh} mesh
 */
function disposeAlone(mesh) {
  mesh.removeFromParent().dispose();
  mesh.geometry.setIndex(null);
  for (const name of ["position", "normal", "uv"]) mesh.geometry.deleteAttribute(name);
  mesh.geometry.dispose();
}

/**
 * @param {number} count
 * @param {number} size
 */
function perInstance(count, size) {
  return new InstancedBufferAttribute(new Float32Array(count * size), size).setUsage(
    DynamicDrawUsage,
  );
}

/**
 * It copies one number at a time, since `subarray` would allocate.
 * @param {Batch} batch
 * @param {Draws} draws
 * @param {InstancedMesh} mesh
 */
function copyMatrices({ firstInstance, instanceCount }, { matrices }, { instanceMatrix }) {
  const { array } = instanceMatrix;
  for (let at = 0; at < 16 * instanceCount; at++) array[at] = matrices[16 * firstInstance + at];
  instanceMatrix.needsUpdate = true;
}

/**
 * Works out each instance's opacity, glow and diffuse factor, by the rule that `Material` gives.
 * @param {Batch} batch
 * @param {Draws} draws
 * @param {Material} material
 * @param {BufferGeometry} geometry
 */
function copyLooks({ firstInstance, instanceCount }, { instances }, material, { attributes }) {
  const { instanceLook: look, instanceScroll: scroll } = attributes;
  // Rounding tells V8 that these are floats. It would otherwise allocate each result of the choices below.
  const translucency = Math.fround(material.translucency);
  const luminosity = Math.fround(material.luminosity);
  for (let index = 0; index < instanceCount; index++) {
    const at = (firstInstance + index) * Draws.INSTANCE_SIZE;
    look.array[3 * index] = 1 - (instances[at] > 0 ? instances[at] : translucency);
    look.array[3 * index + 1] = luminosity > 0 ? luminosity : instances[at + 1];
    look.array[3 * index + 2] = instances[at + 2];
    scroll.array[2 * index] = instances[at + 3];
    scroll.array[2 * index + 1] = instances[at + 4];
  }
  look.needsUpdate = scroll.needsUpdate = true;
}
