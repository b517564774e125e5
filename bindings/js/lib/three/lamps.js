// The objects' lights as three's point lights.

import { PointLight, Vector3 } from "three";

/** @import { Group } from "three" */
/** @import { Draws, Light } from "../index.js" */

export class Lamps {
  #group;
  #most;
  /**
   * One that isn't needed goes dark and stays, since three compiles its shaders again whenever the
   * number of lights changes.
   * @type {PointLight[]}
   */
  #lamps = [];
  /** Of each light from the eye, squared, or infinite once it has a lamp. @type {number[]} */
  #distances = [];
  #origin = new Vector3();

  /**
   * @param {Group} group
   * @param {number} most
   */
  constructor(group, most) {
    this.#group = group;
    this.#most = most;
  }

  /**
   * Gives the lamps to the lights that are nearest the eye.
   * @param {Draws} draws
   * @param {Vector3} eye
   */
  update(draws, eye) {
    const count = Math.min(draws.lightCount, this.#most);
    for (let index = 0; index < draws.lightCount; index++) {
      this.#distances[index] = this.#origin
        .fromArray(draws.light(index).origin)
        .distanceToSquared(eye);
    }
    while (this.#lamps.length < count) {
      // The game's light falls with the distance, and not with its square.
      const lamp = new PointLight(0, 0, 0, 1);
      this.#lamps.push(lamp);
      this.#group.add(lamp);
    }
    for (let index = 0; index < this.#lamps.length; index++) {
      if (index < count)
        shine(this.#lamps[index], draws.light(this.#takeNearest(draws.lightCount)));
      else this.#lamps[index].intensity = 0;
    }
  }

  /** @param {number} count */
  #takeNearest(count) {
    let nearest = 0;
    for (let index = 1; index < count; index++) {
      if (this.#distances[index] < this.#distances[nearest]) nearest = index;
    }
    this.#distances[nearest] = Infinity;
    return nearest;
  }
}

/**
 * @param {PointLight} lamp
 * @param {Light} light
 */
function shine(lamp, { origin, color, intensity, reach }) {
  lamp.position.fromArray(origin);
  lamp.color.setHex((color[0] << 16) | (color[1] << 8) | color[2]);
  // Three divides the light on a matt surface by π. It takes a reach of 0 for one without end.
  lamp.intensity = reach > 0 ? intensity * Math.PI : 0;
  lamp.distance = reach;
}
