// A pair of shaders, compiled, with its uniforms by name.

export class Program {
  /** @type {Record<string, WebGLUniformLocation | null>} Setting one that a program lacks does nothing. */
  uniforms = {};

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {{ vertex: string, fragment: string }} sources
   */
  constructor(gl, { vertex, fragment }) {
    this.gl = gl;
    this.program = gl.createProgram();
    const logs = [this.attach(gl.VERTEX_SHADER, vertex), this.attach(gl.FRAGMENT_SHADER, fragment)];
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS))
      throw new Error([...logs, gl.getProgramInfoLog(this.program)].join(" ").trim());
  }

  /**
   * @param {number} type
   * @param {string} source
   * @returns {string | null} what the compiler said
   */
  attach(type, source) {
    const { gl } = this;
    const shader = gl.createShader(type);
    if (!shader) return "the GPU makes no shader";
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(this.program, shader);
    return gl.getShaderInfoLog(shader);
  }

  use() {
    this.gl.useProgram(this.program);
    return this;
  }

  /** @param {string} name of a uniform */
  at(name) {
    if (!(name in this.uniforms))
      this.uniforms[name] = this.gl.getUniformLocation(this.program, name);
    return this.uniforms[name];
  }
}

/**
 * Describes the bound buffer as vertices of floats.
 * @param {WebGL2RenderingContext} gl
 * @param {number[]} sizes how many floats each attribute has
 */
export function layOutVertices(gl, sizes) {
  const stride = 4 * sizes.reduce((sum, size) => sum + size);
  let offset = 0;
  sizes.forEach((size, location) => {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, gl.FLOAT, false, stride, offset);
    offset += 4 * size;
  });
}
