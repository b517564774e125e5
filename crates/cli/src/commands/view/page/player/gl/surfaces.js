// Draws the objects, their particles and their shadows. The program has said how each is blended.

/** @import { View } from "../camera.js" */
/** @import { Film, Instance } from "../film.js" */
/** @import { Piece } from "../types.js" */
import { Program } from "./program.js";
import { SHADOW_SHADERS, SURFACE_SHADERS } from "./shaders.js";
import { Uploads } from "./uploads.js";

/** @typedef {{ instance: Instance, piece: Piece }} Call one piece of one instance */

/**
 * @param {WebGL2RenderingContext} gl
 * @param {number} wrap
 */
function makeSampler(gl, wrap) {
  const sampler = gl.createSampler();
  gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, gl.LINEAR);
  gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, wrap);
  gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, wrap);
  return sampler;
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Program} program
 * @param {Float32Array} lights
 */
export function setLights(gl, program, lights) {
  gl.uniform1i(program.at("lightCount"), lights.length / 8);
  if (lights.length) gl.uniform4fv(program.at("lights"), lights);
}

/**
 * The opaque pieces come first, then the clipped ones, and then those that write no depth. All but
 * the opaque ones go from far to near.
 * @param {Instance[]} instances
 */
function inDrawingOrder(instances) {
  /** @type {Call[][]} */
  const [opaque, clipped, blended] = [[], [], []];
  for (const instance of instances)
    for (const piece of instance.shape.pieces) {
      const { destination, writes_depth } = piece.blending;
      (destination === "zero" ? opaque : writes_depth ? clipped : blended).push({
        instance,
        piece,
      });
    }
  for (const calls of [clipped, blended])
    calls.sort((a, b) => b.instance.distance - a.instance.distance);
  return { solid: [...opaque, ...clipped], blended };
}

export class Surfaces {
  /** @type {Uploads | undefined} */
  uploads;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.surface = new Program(gl, SURFACE_SHADERS);
    this.shadow = new Program(gl, SHADOW_SHADERS);
    this.repeating = makeSampler(gl, gl.REPEAT);
    this.clamping = makeSampler(gl, gl.CLAMP_TO_EDGE);
    this.factors = {
      zero: gl.ZERO,
      one: gl.ONE,
      alpha: gl.SRC_ALPHA,
      inverse_alpha: gl.ONE_MINUS_SRC_ALPHA,
    };
  }

  /**
   * @param {Film} film
   * @param {Instance[]} instances
   * @param {View} view
   * @param {number} floor its height
   * @param {() => void} drawGuides is called once all that can hide them is there
   */
  draw(film, instances, view, floor, drawGuides) {
    if (this.uploads?.film !== film) {
      this.uploads?.release();
      this.uploads = new Uploads(this.gl, film);
    }
    const { solid, blended } = inDrawingOrder(instances);
    this.drawSurfaces(solid, view);
    if (view.eye[2] > floor) this.drawShadows(solid, view, floor);
    drawGuides();
    this.drawSurfaces(blended, view);
  }

  /**
   * The stencil lets each pixel be darkened only once.
   * @param {Call[]} calls
   * @param {View} view
   * @param {number} floor
   */
  drawShadows(calls, view, floor) {
    const { gl } = this;
    const program = this.shadow.use();
    gl.uniformMatrix4fv(program.at("viewProjection"), false, view.matrix);
    gl.uniform1f(program.at("floorHeight"), floor);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.enable(gl.STENCIL_TEST);
    gl.stencilFunc(gl.EQUAL, 0, 0xff);
    gl.stencilOp(gl.KEEP, gl.KEEP, gl.INCR);
    for (const call of calls) this.drawPiece(program, call);
    gl.disable(gl.STENCIL_TEST);
  }

  /**
   * @param {Call[]} calls
   * @param {View} view
   */
  drawSurfaces(calls, view) {
    const { gl, factors } = this;
    const program = this.surface.use();
    gl.uniformMatrix4fv(program.at("viewProjection"), false, view.matrix);
    gl.uniform3fv(program.at("eye"), view.eye);
    let lights;
    for (const call of calls) {
      const { instance, piece } = call;
      const [red, green, blue] = piece.color;
      const alpha = 1 - (instance.translucency || piece.translucency);
      gl.uniform4f(program.at("color"), red / 255, green / 255, blue / 255, alpha);
      gl.uniform1f(program.at("glow"), piece.luminosity || instance.luminosity);
      gl.uniform1f(program.at("diffuse"), instance.diffuse);
      if (lights !== instance.lights) setLights(gl, program, (lights = instance.lights));
      gl.blendFunc(factors[piece.blending.source], factors[piece.blending.destination]);
      gl.depthMask(piece.blending.writes_depth);
      if (piece.is_two_sided) gl.disable(gl.CULL_FACE);
      else gl.enable(gl.CULL_FACE);
      this.drawPiece(program, call);
    }
    gl.depthMask(false);
    gl.disable(gl.CULL_FACE);
  }

  /**
   * @param {Program} program
   * @param {Call} call
   */
  drawPiece(program, { instance, piece }) {
    const { gl, uploads } = this;
    uploads?.bindMesh(instance.shape.mesh);
    uploads?.bindImage(piece.image);
    gl.bindSampler(0, piece.repeats ? this.repeating : this.clamping);
    gl.uniformMatrix4x3fv(program.at("matrix"), false, instance.matrix);
    gl.uniform2fv(program.at("scroll"), instance.scroll);
    // An alpha that is exactly the least has to pass, however the GPU rounds it.
    gl.uniform1f(program.at("leastAlpha"), (piece.blending.least_alpha - 0.25) / 255);
    gl.drawElements(gl.TRIANGLES, piece.count, gl.UNSIGNED_INT, 4 * piece.first);
  }
}
