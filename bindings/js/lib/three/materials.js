// The game's materials and images as three's.

import {
  ClampToEdgeWrapping,
  CustomBlending,
  DataTexture,
  DoubleSide,
  FrontSide,
  LinearFilter,
  LinearMipmapLinearFilter,
  MeshLambertMaterial,
  OneFactor,
  OneMinusSrcAlphaFactor,
  RepeatWrapping,
  SRGBColorSpace,
  SrcAlphaFactor,
  ZeroFactor,
} from "three";

/** @import { Texture, WebGLProgramParametersWithUniforms } from "three" */
/** @import { Blending, Client, Material, Viewer } from "../index.js" */

const FACTORS = {
  zero: ZeroFactor,
  one: OneFactor,
  alpha: SrcAlphaFactor,
  inverseAlpha: OneMinusSrcAlphaFactor,
};

const VERTEX_HEAD = `
attribute vec3 instanceLook;
attribute vec2 instanceScroll;
varying vec3 vLook;
`;
const VERTEX_BODY = `
#include <uv_vertex>
vLook = instanceLook;
#ifdef USE_MAP
  vMapUv += instanceScroll;
#endif
`;
const FADING = `
diffuseColor.a *= vLook.x;
#include <alphatest_fragment>
`;
// As in the game, no light makes a surface brighter than its own colour.
const LIGHTING = `
outgoingLight = vLook.y * diffuseColor.rgb + reflectedLight.indirectDiffuse + vLook.z * reflectedLight.directDiffuse;
outgoingLight = min(outgoingLight, diffuseColor.rgb);
#include <opaque_fragment>
`;

/**
 * Has three's shaders use each instance's opacity, glow, diffuse factor and scrolling.
 * @param {WebGLProgramParametersWithUniforms} program
 */
function useInstanceLooks(program) {
  program.vertexShader =
    VERTEX_HEAD + program.vertexShader.replace("#include <uv_vertex>", VERTEX_BODY);
  program.fragmentShader = `varying vec3 vLook;\n${program.fragmentShader}`
    .replace("#include <alphatest_fragment>", FADING)
    .replace("#include <opaque_fragment>", LIGHTING);
}

/**
 * @param {MeshLambertMaterial} material
 * @param {Blending} blending
 */
function setBlending(material, { source, destination, leastAlpha, writesDepth }) {
  material.depthWrite = writesDepth;
  material.alphaTest = leastAlpha / 255;
  // Fog on a surface that only adds light would add the fog's colour.
  material.fog = destination !== "one";
  if (destination === "zero") return;
  material.setValues({
    transparent: true,
    forceSinglePass: true,
    blending: CustomBlending,
    blendSrc: FACTORS[source],
    blendDst: FACTORS[destination],
    // These keep an opaque canvas opaque.
    blendSrcAlpha: OneFactor,
    blendDstAlpha: OneMinusSrcAlphaFactor,
  });
}

export class Materials {
  #source;
  /** @type {Map<number, { described: Material, made: Map<Blending, MeshLambertMaterial> }>} */
  #materials = new Map();
  /** For each image, the clamped texture and the repeating one. @type {Map<number, Texture[]>} */
  #textures = new Map();

  /** @param {Client | Viewer} source */
  constructor(source) {
    this.#source = source;
  }

  /** @param {number} id */
  described(id) {
    return this.#entry(id).described;
  }

  /**
   * @param {number} id
   * @param {Blending} blending
   */
  forBlending(id, blending) {
    const { described, made } = this.#entry(id);
    let material = made.get(blending);
    if (!material) made.set(blending, (material = this.#make(described, blending)));
    return material;
  }

  /** @param {number} id */
  releaseMaterial(id) {
    this.#materials.get(id)?.made.forEach((material) => material.dispose());
    this.#materials.delete(id);
  }

  /** @param {number} id */
  releaseImage(id) {
    this.#textures.get(id)?.forEach((texture) => texture.dispose());
    this.#textures.delete(id);
  }

  releaseAll() {
    for (const id of this.#materials.keys()) this.releaseMaterial(id);
    for (const id of this.#textures.keys()) this.releaseImage(id);
  }

  /** @param {number} id */
  #entry(id) {
    let entry = this.#materials.get(id);
    if (!entry) {
      entry = { described: this.#source.material(id), made: new Map() };
      this.#materials.set(id, entry);
    }
    return entry;
  }

  /**
   * @param {Material} described
   * @param {Blending} blending
   */
  #make({ image, repeats, color: [red, green, blue], isTwoSided }, blending) {
    const map = image === null ? null : this.#texture(image, repeats);
    const material = new MeshLambertMaterial({ map, side: isTwoSided ? DoubleSide : FrontSide });
    material.color.setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace);
    material.onBeforeCompile = useInstanceLooks;
    setBlending(material, blending);
    return material;
  }

  /**
   * @param {number} id
   * @param {boolean} repeats
   */
  #texture(id, repeats) {
    const textures = this.#textures.get(id) ?? [];
    this.#textures.set(id, textures);
    return (textures[Number(repeats)] ??= textureOf(this.#source.image(id), repeats));
  }
}

/**
 * @param {import("../index.js").Image} image
 * @param {boolean} repeats
 */
function textureOf({ width, height, rgba }, repeats) {
  const texture = new DataTexture(new Uint8Array(rgba.buffer), width, height);
  texture.colorSpace = SRGBColorSpace;
  texture.wrapS = texture.wrapT = repeats ? RepeatWrapping : ClampToEdgeWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}
