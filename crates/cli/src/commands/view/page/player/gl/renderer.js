// Draws a whole picture with WebGL 2, and copes with a browser that lacks it or takes it away.

/** @import { View } from "../camera.js" */
/** @import { Film, Instance } from "../film.js" */
/** @import { Vector } from "../math.js" */
import { byId, messageOf, setText } from "../dom.js";
import { Program, layOutVertices } from "./program.js";
import { BACKDROP_SHADERS, GUIDE_SHADERS } from "./shaders.js";
import { Surfaces, setLights } from "./surfaces.js";

/** Each corner of a guide has a place and a colour with its alpha. */
const GUIDE_VERTEX = [3, 4];

/**
 * @typedef {object} Picture
 * @property {View} view
 * @property {Film} film
 * @property {Instance[]} instances
 * @property {{ middle: Vector, square: number, radius: number, lights: Float32Array }} floor
 * @property {number[]} guides the corners of their triangles
 */

/** All that a context has to be given again after it has been lost. */
class Painter {
  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.backdrop = new Program(gl, BACKDROP_SHADERS);
    this.guide = new Program(gl, GUIDE_SHADERS);
    this.surfaces = new Surfaces(gl);
    this.guideArray = gl.createVertexArray();
    this.guideBuffer = gl.createBuffer();
    gl.bindVertexArray(this.guideArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.guideBuffer);
    layOutVertices(gl, GUIDE_VERTEX);
  }

  /** @param {Picture} picture */
  paint(picture) {
    const { gl } = this;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.depthMask(true);
    gl.clear(gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
    gl.disable(gl.BLEND);
    gl.disable(gl.DEPTH_TEST);
    this.paintBackdrop(picture);
    gl.enable(gl.BLEND);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    const { film, instances, view, floor } = picture;
    this.surfaces.draw(film, instances, view, floor.middle[2], () => this.paintGuides(picture));
  }

  /**
   * The floor writes no depth, so that what sinks through it can still be seen.
   * @param {Picture} picture
   */
  paintBackdrop({ view, floor }) {
    const { gl } = this;
    const program = this.backdrop.use();
    gl.uniformMatrix3fv(program.at("rays"), false, view.rays);
    gl.uniform3fv(program.at("eye"), view.eye);
    gl.uniform3fv(program.at("middle"), floor.middle);
    gl.uniform2f(program.at("grid"), floor.square, floor.radius);
    setLights(gl, program, floor.lights);
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /** @param {Picture} picture */
  paintGuides({ view, guides }) {
    const { gl } = this;
    gl.uniformMatrix4fv(this.guide.use().at("viewProjection"), false, view.matrix);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.bindVertexArray(this.guideArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.guideBuffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(guides), gl.STREAM_DRAW);
    gl.drawArrays(gl.TRIANGLES, 0, guides.length / (GUIDE_VERTEX[0] + GUIDE_VERTEX[1]));
  }
}

export class Renderer {
  /** @type {Painter | undefined} There is none while nothing can be drawn. */
  painter;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} redraw is called when a lost context has come back
   */
  constructor(canvas, redraw) {
    this.canvas = canvas;
    canvas.addEventListener("webglcontextlost", (event) => {
      // This asks the browser to give it back.
      event.preventDefault();
      this.stop("The browser has taken WebGL away for now. The picture will come back with it.");
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.start();
      redraw();
    });
    this.start();
  }

  start() {
    // With the drawing buffer kept, the picture can be copied or printed while it is paused.
    /** @type {WebGLContextAttributes} */
    const options = { alpha: false, stencil: true, preserveDrawingBuffer: true };
    const gl = this.canvas.getContext("webgl2", options);
    if (!gl)
      return this.stop("The picture needs WebGL 2, which this browser lacks or has turned off.");
    try {
      this.painter = new Painter(gl);
      byId("no-picture").hidden = true;
    } catch (error) {
      this.stop(`WebGL 2 can't draw the picture here: ${messageOf(error)}`);
    }
  }

  /** @param {string} reason */
  stop(reason) {
    this.painter = undefined;
    setText("no-picture", `${reason} The timeline and the details still work.`);
    byId("no-picture").hidden = false;
  }
}
