// A recording's meshes and images on the GPU. Each goes there when it is first drawn.

/** @import { Film } from "../film.js" */
import { decodeBytes } from "../film.js";
import { layOutVertices } from "./program.js";

const WHITE_PIXEL = { width: 1, height: 1, rgba: btoa("\xff\xff\xff\xff") };

export class Uploads {
  /** @type {Map<number, WebGLVertexArrayObject>} */
  meshes = new Map();
  /** @type {WebGLBuffer[]} */
  buffers = [];
  /** @type {Map<number | null, WebGLTexture>} */
  textures = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Film} film
   */
  constructor(gl, film) {
    this.gl = gl;
    this.film = film;
  }

  /** @param {number} index */
  bindMesh(index) {
    const { gl } = this;
    const known = this.meshes.get(index);
    if (known) return gl.bindVertexArray(known);
    const [array, { vertices, indices }] = [gl.createVertexArray(), this.film.meshes[index]];
    this.meshes.set(index, array);
    gl.bindVertexArray(array);
    this.upload(gl.ELEMENT_ARRAY_BUFFER, indices);
    this.upload(gl.ARRAY_BUFFER, vertices);
    layOutVertices(gl, [3, 3, 2]);
  }

  /**
   * @param {number} target
   * @param {ArrayBufferView} data
   */
  upload(target, data) {
    const buffer = this.gl.createBuffer();
    this.buffers.push(buffer);
    this.gl.bindBuffer(target, buffer);
    this.gl.bufferData(target, data, this.gl.STATIC_DRAW);
  }

  /** @param {number | null} index or none, for a flat colour */
  bindImage(index) {
    const { gl } = this;
    const known = this.textures.get(index);
    if (known) return gl.bindTexture(gl.TEXTURE_2D, known);
    const texture = gl.createTexture();
    const { width, height, rgba } = index === null ? WHITE_PIXEL : this.film.data.images[index];
    this.textures.set(index, texture);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    const pixels = decodeBytes(rgba);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.generateMipmap(gl.TEXTURE_2D);
  }

  release() {
    const { gl } = this;
    this.meshes.forEach((array) => gl.deleteVertexArray(array));
    this.buffers.forEach((buffer) => gl.deleteBuffer(buffer));
    this.textures.forEach((texture) => gl.deleteTexture(texture));
  }
}
