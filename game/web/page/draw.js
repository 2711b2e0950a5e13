// Draws a frame's quads in one call. game/ui/platform/browser/atlas.py packs them.

/** @typedef {{ getBuffer(): { data: Uint8Array, release(): void } }} Bytes Python's `bytes` */

const NIGHT = [23 / 255, 18 / 255, 37 / 255];
const QUAD_BYTES = 32;

const VERTEX = `#version 300 es
uniform vec2 size;
layout(location = 0) in vec4 rectangle;
layout(location = 1) in float degrees;
layout(location = 2) in vec4 place;
layout(location = 3) in vec4 colour;
out vec2 texel;
flat out vec4 bounds;
flat out vec4 tint;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 offset = (corner - 0.5) * rectangle.zw;
  if (degrees != 0.0) {
    float c = cos(radians(degrees)), s = sin(radians(degrees));
    offset = mat2(c, s, -s, c) * offset;
  }
  vec2 pixel = rectangle.xy + rectangle.zw / 2.0 + offset;
  gl_Position = vec4((2.0 * pixel / size - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  texel = place.xy + corner * place.zw;
  bounds = vec4(place.xy, place.xy + place.zw - 0.5);
  tint = colour;
}`;

const FRAGMENT = `#version 300 es
precision highp float;
uniform sampler2D atlas;
in vec2 texel;
flat in vec4 bounds;
flat in vec4 tint;
out vec4 colour;
void main() {
  colour = texelFetch(atlas, ivec2(clamp(texel, bounds.xy, bounds.zw)), 0) * tint;
}`;

export class Drawing {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    if (!gl) throw new Error("The browser gave no WebGL 2 context.");
    this.gl = gl;
    this.prepare();
  }

  /** @param {() => void} uploadAgain */
  onRestored(uploadAgain) {
    // Unless the loss is cancelled, the browser never gives the graphics back.
    this.gl.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.gl.canvas.addEventListener("webglcontextrestored", () => {
      this.prepare();
      uploadAgain();
    });
  }

  prepare() {
    const { gl } = this;
    const program = gl.createProgram();
    this.attach(program, gl.VERTEX_SHADER, VERTEX);
    this.attach(program, gl.FRAGMENT_SHADER, FRAGMENT);
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(`The shaders did not link: ${gl.getProgramInfoLog(program)}`);
    }
    gl.useProgram(program);
    gl.uniform2f(gl.getUniformLocation(program, "size"), gl.canvas.width, gl.canvas.height);

    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, QUAD_BYTES, 0);
    gl.vertexAttribPointer(1, 1, gl.FLOAT, false, QUAD_BYTES, 16);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_SHORT, false, QUAD_BYTES, 20);
    gl.vertexAttribPointer(3, 4, gl.UNSIGNED_BYTE, true, QUAD_BYTES, 28);
    for (const location of [0, 1, 2, 3]) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribDivisor(location, 1);
    }

    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.enable(gl.BLEND);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
    gl.clearColor(NIGHT[0], NIGHT[1], NIGHT[2], 1);
  }

  /**
   * @param {WebGLProgram} program
   * @param {GLenum} kind
   * @param {string} source
   */
  attach(program, kind, source) {
    const shader = /** @type {WebGLShader} */ (this.gl.createShader(kind));
    this.gl.shaderSource(shader, source);
    this.gl.compileShader(shader);
    this.gl.attachShader(program, shader);
  }

  /** @param {number} size of an empty atlas, each way */
  allocate(size) {
    const { gl } = this;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, size, size, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   * @param {Bytes} rgba
   */
  upload(x, y, width, height, rgba) {
    const { gl } = this;
    const view = rgba.getBuffer();
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, view.data);
    view.release();
  }

  /** @param {Bytes} packed */
  draw(packed) {
    const { gl } = this;
    const quads = packed.getBuffer(); // Python's own memory, with no copy.
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bufferData(gl.ARRAY_BUFFER, quads.data, gl.STREAM_DRAW);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, quads.data.length / QUAD_BYTES);
    quads.release();
  }
}
