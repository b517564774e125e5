// The programs that run on the GPU: for the backdrop, for the guides on it, and for surfaces.

/** @import { Vector } from "../math.js" */

/** @type {Vector} The way to the sun, which also casts the shadows. */
const SUN = [-0.2, 0.58, 0.79];
/** The program never gives an object more lights than this. */
export const MAX_LIGHTS = 8;

const SHADER_HEAD = `#version 300 es
precision highp float;
const vec3 SUN = vec3(${SUN});
`;

const POINT_LIGHTS = `
// Two for each light: its place and how far it reaches, then its colour times its intensity.
uniform vec4 lights[${2 * MAX_LIGHTS}];
uniform int lightCount;

vec3 pointLight(vec3 place, vec3 normal) {
  vec3 sum = vec3(0);
  for (int index = 0; index < lightCount; index++) {
    vec3 way = lights[2 * index].xyz - place;
    float far = max(length(way), 0.001);
    if (far < lights[2 * index].w)
      sum += lights[2 * index + 1].rgb * max(dot(normal, way / far), 0.0) / far;
  }
  return sum;
}`;

/** One triangle over the whole picture. Each pixel works out where its ray meets the floor. */
export const BACKDROP_SHADERS = {
  vertex: `${SHADER_HEAD}
out vec2 spot;
void main() {
  spot = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);
  gl_Position = vec4(spot, 0, 1);
}`,
  fragment: `${SHADER_HEAD}${POINT_LIGHTS}
uniform mat3 rays;
uniform vec3 eye;
uniform vec3 middle;
// The side of a square, and the radius at which the floor has faded away.
uniform vec2 grid;
in vec2 spot;
out vec4 pixel;

void main() {
  vec3 sky = mix(vec3(0.180, 0.216, 0.286), vec3(0.102, 0.122, 0.165), min(length(spot) * 0.75, 1.0));
  vec3 ray = rays * vec3(spot, 1);
  float along = (middle.z - eye.z) / ray.z;
  vec3 place = eye + ray * clamp(along, 0.0, 1e6);
  vec2 squares = place.xy / grid.x;
  vec2 blur = max(fwidth(squares), 1e-6);
  vec2 lines = max(1.0 - abs(fract(squares + 0.5) - 0.5) / blur, 0.0) * max(1.0 - 3.0 * blur, 0.0);
  vec3 ground = vec3(0.235, 0.271, 0.337) + 0.075 * max(lines.x, lines.y);
  ground += 0.35 * (1.0 - exp(-pointLight(place, vec3(0, 0, 1))));
  float shown = along > 0.0 ? 1.0 - smoothstep(0.0, grid.y, distance(place, middle)) : 0.0;
  pixel = vec4(mix(sky, ground, shown * shown), 1);
}`,
};

export const GUIDE_SHADERS = {
  vertex: `${SHADER_HEAD}
uniform mat4 viewProjection;
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
out vec4 tint;
void main() {
  tint = color;
  gl_Position = viewProjection * vec4(position, 1);
}`,
  fragment: `${SHADER_HEAD}
in vec4 tint;
out vec4 pixel;
void main() {
  pixel = tint;
}`,
};

/** @param {string} landing where a vertex at `place` is drawn */
const surfaceVertexShader = (landing) => `${SHADER_HEAD}
uniform mat4 viewProjection;
uniform mat4x3 matrix;
uniform vec2 scroll;
uniform float floorHeight;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
out vec3 place;
out vec3 facing;
out vec2 texel;

void main() {
  place = matrix * vec4(position, 1);
  // Unlike the matrix itself, this keeps a normal upright on a part that is stretched.
  facing = mat3(cross(matrix[1], matrix[2]), cross(matrix[2], matrix[0]), cross(matrix[0], matrix[1])) * normal;
  texel = uv + scroll;
  gl_Position = viewProjection * vec4(${landing}, 1);
}`;

const SURFACE_HEAD = `${SHADER_HEAD}
uniform sampler2D image;
uniform vec4 color;
uniform float leastAlpha;
uniform float floorHeight;
in vec3 place;
in vec3 facing;
in vec2 texel;
out vec4 pixel;
`;

/** The ambient light, the sun and a lamp at the eye are the page's own. The rest is the game's formula. */
export const SURFACE_SHADERS = {
  vertex: surfaceVertexShader("place"),
  fragment: `${SURFACE_HEAD}${POINT_LIGHTS}
const vec3 AMBIENT = vec3(0.40, 0.41, 0.45);
uniform vec3 eye;
uniform float glow;
uniform float diffuse;

void main() {
  vec4 source = texture(image, texel) * color;
  if (source.a < leastAlpha) discard;
  vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
  vec3 light = vec3(0.42, 0.40, 0.36) * max(dot(normal, SUN), 0.0)
    + 0.28 * max(dot(normal, normalize(eye - place)), 0.0)
    + pointLight(place, normal);
  pixel = vec4(source.rgb * min(glow + AMBIENT + diffuse * light, 1.0), source.a);
}`,
};

/** Shadows lie a little above the floor, so that they show on an object that covers it. That casts none. */
export const SHADOW_SHADERS = {
  vertex: surfaceVertexShader("place - SUN * (place.z - floorHeight - 0.01) / SUN.z"),
  fragment: `${SURFACE_HEAD}
void main() {
  if (texture(image, texel).a < leastAlpha || place.z < floorHeight + 0.02) discard;
  pixel = vec4(0, 0, 0, 0.3);
}`,
};
