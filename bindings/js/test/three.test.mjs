// What `acanim/three` puts into a scene. `browser.test.mjs` checks the pixels that come of it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Draws } from "acanim";
import { DrawGroup } from "acanim/three";
import { PerspectiveCamera, Raycaster, Vector2, Vector3 } from "three";
import { clientAt, range, square } from "./fixtures.mjs";
import { BANDIT, FOUNTAIN, PLAYER, play } from "./square.mjs";

function cameraAt(from, to = [100, 1, -103]) {
  const camera = new PerspectiveCamera(90, 2, 0.1, 200);
  camera.position.set(...from);
  camera.lookAt(...to);
  return camera;
}

const CAMERA = cameraAt([100, 4, -88]);

function groupOf(client, camera = CAMERA, options = undefined) {
  const group = new DrawGroup(client, options);
  group.update(camera);
  group.updateMatrixWorld();
  return group;
}

const shown = (group) => group.children.filter((it) => it.isInstancedMesh && it.visible);

/** Each instance of an object, as its mesh and its place there. */
const instancesOf = (group, id) =>
  shown(group)
    .flatMap((object) => range(object.count).map((instanceId) => ({ object, instanceId })))
    .filter((hit) => group.idAt(hit) === id);

test("parts that look the same share a mesh, and what is behind the camera has none", () => {
  const client = clientAt(2);
  const group = groupOf(client);
  assert.ok(shown(group).some((mesh) => mesh.count > 4));
  assert.ok(instancesOf(group, PLAYER).length > 10);
  group.update(cameraAt([100, 4, -88], [100, 4, 0]));
  assert.deepEqual(instancesOf(group, PLAYER), []);
});

test("a mesh that has to grow is disposed of", () => {
  const client = clientAt(2);
  const group = groupOf(client, cameraAt([100, 1.2, -95], [100, -9, -97]));
  const [before, disposed] = [shown(group), new Set()];
  for (const it of before) it.geometry.addEventListener("dispose", () => disposed.add(it));
  group.update(CAMERA);
  assert.ok(disposed.size > 0);
  assert.deepEqual(
    before.map((it) => disposed.has(it)),
    before.map((it) => it.parent !== group),
  );
});

test("a ray finds the player, who stands upright", () => {
  const camera = cameraAt([100, 1.2, -94], [100, 1.2, -97]);
  const [group, caster] = [groupOf(clientAt(2), camera), new Raycaster()];
  caster.setFromCamera(new Vector2(), camera);
  assert.equal(group.idAt(caster.intersectObject(group)[0]), PLAYER);
});

test("an object that fades is blended, at its own opacity", () => {
  const instances = instancesOf(groupOf(clientAt(11.4)), BANDIT);
  assert.ok(instances.length > 10);
  for (const { object, instanceId } of instances) {
    const opacity = object.geometry.attributes.instanceLook.getX(instanceId);
    assert.ok(
      object.material.transparent && !object.material.depthWrite && opacity > 0.3 && opacity < 0.7,
    );
  }
});

test("the fountain's water scrolls", () => {
  const instances = instancesOf(groupOf(clientAt(2.3)), FOUNTAIN);
  const scrollOf = ({ object, instanceId }) =>
    new Vector2()
      .fromBufferAttribute(object.geometry.attributes.instanceScroll, instanceId)
      .length();
  assert.ok(instances.some((instance) => scrollOf(instance) > 0));
});

test("billboards turn away from the camera, wherever that is", () => {
  for (const from of [
    [100, 4, -88],
    [88, 6, -104],
  ]) {
    const group = groupOf(clientAt(2), cameraAt(from));
    const mesh = shown(group).findLast((it) => !it.material.fog);
    const [axis, origin] = [4, 12].map((at) =>
      new Vector3().fromArray(mesh.instanceMatrix.array, at),
    );
    const sight = origin.sub(group.worldToLocal(new Vector3(...from)));
    assert.ok(axis.angleTo(sight) < 0.05);
  }
});

test("the nearest lights shine", () => {
  const [client, draws] = [clientAt(2), new Draws()];
  client.draw(draws);
  const easternmost = Math.max(...range(draws.lightCount).map((at) => draws.light(at).origin[0]));
  const lamps = (options) =>
    groupOf(client, CAMERA, options).children.filter((it) => it.isPointLight);
  assert.deepEqual([lamps().length, draws.lightCount], [2, 2]);
  assert.deepEqual(
    lamps({ maxLights: 1 }).map((lamp) => lamp.position.x),
    [easternmost],
  );
});

test("what hasn't been seen for a while is disposed of, and comes back when it is seen", () => {
  const client = clientAt(2);
  const group = groupOf(client);
  const made = shown(group).flatMap(({ geometry, material }) => [geometry, material, material.map]);
  const alive = new Set(made.filter(Boolean));
  for (const it of alive) it.addEventListener("dispose", () => alive.delete(it));
  play(client, square, 55, () => client.events());
  assert.deepEqual([alive.size, shown(group).length], [0, 0]);
  group.update(CAMERA);
  assert.ok(instancesOf(group, PLAYER).length > 10);
  group.dispose();
  assert.equal(shown(group).length, 0);
});
