// In a page: draws one of the sample's meshes in a surface that a test chooses, and reads a pixel.

import { Assets, Sample, Viewer, Draws } from "acanim";
import { DrawGroup } from "acanim/three";
import * as THREE from "three";

const [SURFACE_TEXTURE, TEXTURE, A8R8G8B8] = [0x05000f00, 0x06000f00, 21];
const sample = await Assets.sample();
const renderer = new THREE.WebGLRenderer();
renderer.setSize(9, 9);
renderer.debug.onShaderError = (gl, program, ...shaders) => {
  throw new Error(shaders.map((shader) => gl.getShaderInfoLog(shader)).join());
};

const words = (...values) => [...new Uint8Array(Uint32Array.from(values).buffer)];
const floats = (...values) => [...new Uint8Array(Float32Array.from(values).buffer)];

/** The sample, with every surface replaced by one whose image is a column of these pixels. */
function recordsWith({ flags = 0, translucency = 0, luminosity = 1, pixels }) {
  const bgra = pixels.flatMap(([red, green, blue, alpha]) => [blue, green, red, alpha]);
  const surface = [...words(flags | 2, SURFACE_TEXTURE, 0), ...floats(translucency, luminosity, 1)];
  const records = {
    [SURFACE_TEXTURE]: [...words(SURFACE_TEXTURE, 0), 2, ...words(1, TEXTURE)],
    [TEXTURE]: [...words(TEXTURE, 0, 1, pixels.length, A8R8G8B8, bgra.length), ...bgra],
  };
  return Assets.fromRecords((id) => {
    const own = id >>> 24 === 8 ? surface : records[id];
    return own ? Uint8Array.from(own) : sample.bytes(id);
  });
}

/** The middle of the door's leaf, over a background of (0, 100, 200). */
export async function pixelOf({ scroll = 0, ambient = 0, isFoggy = false, ...surface }) {
  const [viewer, draws] = [new Viewer(await recordsWith(surface)), new Draws()];
  viewer.show(Sample.Door);
  viewer.draw(draws);
  const leaf = draws.batch(
    [...Array(draws.batchCount).keys()].find(
      (at) => draws.partOf(draws.batch(at).firstInstance) === 0,
    ),
  );
  const { min, max } = viewer.mesh(leaf.mesh).bounds;
  viewer.show(leaf.mesh);

  const [x, z] = [0, 2].map((axis) => min[axis] + 0.37 * (max[axis] - min[axis]));
  const camera = new THREE.OrthographicCamera(-0.01, 0.01, 0.01, -0.01);
  camera.position.set(x, z, 5);
  const [scene, group] = [new THREE.Scene(), new DrawGroup(viewer)];
  scene.add(group, new THREE.AmbientLight(0xffffff, ambient * Math.PI));
  scene.background = new THREE.Color("rgb(0, 100, 200)");
  scene.fog = isFoggy ? new THREE.Fog(0xffffff, 0.1, 1) : null;
  group.update(camera);
  for (const mesh of group.children) mesh.geometry.attributes.instanceScroll.setY(0, scroll);
  renderer.render(scene, camera);

  const [gl, pixel] = [renderer.getContext(), new Uint8Array(4)];
  gl.readPixels(4, 4, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  group.dispose();
  return { pixel: [...pixel], geometriesLeft: renderer.info.memory.geometries };
}
