// Each rule for drawing a surface, from its records through the program to a pixel of the picture.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openPage, reads } from "./browser.mjs";
import { EYE_HEIGHT, assertNear, isNear, levelCamera, middlePixel } from "./pixels.mjs";
import { FLAGS, Overlay } from "./records.mjs";
import { serve } from "./server.mjs";

const { clip, translucent, alpha, inverse, additive } = FLAGS;

// One workbench shows every case, since a new page takes a second to compile its shaders.
const records = new Overlay();
const { url } = await serve({ after }, { overlay: records.folder });
let page;

/** The pixel in the middle of an object, half a second after it has appeared. */
async function pixelOf(setup, yaw) {
  page ??= await openPage({ viewport: { width: 400, height: 500 } });
  await page.goto(`${url}#setup=${setup}&script=wait+1&t=0.5&${levelCamera(yaw)}`);
  await reads(page, "#title", `Object ${setup}`);
  return middlePixel(page);
}

/** The colours of the pane that is tested, of a second one, and of the wall behind them. */
const [PANE, OTHER, WALL] = [
  [160, 40, 100],
  [10, 200, 30],
  [20, 100, 140],
];

const blend = (source, sourceFactor, behind, behindFactor) =>
  source.map((it, at) => Math.min(it * sourceFactor + behind[at] * behindFactor, 255));
const onWall = (sourceFactor, wallFactor) => blend(PANE, sourceFactor, WALL, wallFactor);

/** The middle pixel of some meshes before an opaque wall. The first of them is part 0. */
function beforeWall(meshes, settings) {
  const wall = records.mesh([{ front: records.surface({ colour: WALL }), y: -0.5, half: 1 }]);
  return pixelOf(records.setup([meshes, wall].flat(), settings));
}

/** A surface of one texel. Its alpha is 0.8 unless another is given, out of 255. */
function texel({ colour = PANE, opacity = 204, index, ...surface }) {
  const stored = [...colour, opacity];
  const image =
    index === undefined
      ? records.image([[stored]])
      : records.image([[index]], records.palette(stored));
  return records.surface({ image, ...surface });
}

const pane = (surface, shape) => records.mesh([{ front: texel(surface), ...shape }]);
const fadedBy = (value) => ({
  name: "transparent_part",
  part_index: 0,
  start: value,
  end: value,
  time: 0,
});

for (const [rule, surface, expected, partTranslucency] of [
  ["an opaque surface ignores its alpha", {}, PANE],
  ["alpha", { flags: alpha }, onWall(0.8, 0.2)],
  ["inverse alpha", { flags: inverse }, onWall(0.2, 0.8)],
  ["alpha comes before inverse alpha", { flags: alpha | inverse }, onWall(0.8, 0.2)],
  ["additive", { flags: additive }, onWall(1, 1)],
  ["additive alpha", { flags: additive | alpha }, onWall(0.8, 1)],
  ["additive inverse alpha", { flags: additive | inverse }, onWall(0.2, 1)],
  ["a clip map drops an alpha of 199", { flags: clip, opacity: 199 }, WALL],
  ["a clip map keeps an alpha of 200", { flags: clip, opacity: 200 }, onWall(1, 55 / 255)],
  ["an indexed clip map drops an alpha of 99", { flags: clip, index: 8, opacity: 99 }, WALL],
  [
    "an indexed clip map keeps an alpha of 100",
    { flags: clip, index: 8, opacity: 100 },
    onWall(1, 155 / 255),
  ],
  ["a clip map's index 7 is a hole", { flags: clip, index: 7 }, WALL],
  ["without a clip map index 7 is a colour", { index: 7 }, PANE],
  ["a clip map with alpha blends what it keeps", { flags: clip | alpha }, onWall(0.8, 0.2)],
  ["the translucent flag makes a surface blend", { flags: translucent }, onWall(0.8, 0.2)],
  [
    "a translucent clip map isn't clipped",
    { flags: clip | translucent, opacity: 51 },
    onWall(0.2, 0.8),
  ],
  ["a surface's translucency scales its alpha", { translucency: 0.5 }, onWall(0.4, 0.6)],
  ["a part's translucency makes a surface blend", {}, onWall(0.2, 0.8), 0.75],
  ["a part's translucency replaces the surface's", { translucency: 0.5 }, onWall(0.6, 0.4), 0.25],
  ["a fading clip map isn't clipped", { flags: clip, opacity: 102 }, onWall(0.2, 0.8), 0.5],
  ["an additive surface can't fade", { flags: additive }, onWall(1, 1), 0.75],
  ["an additive one with alpha can", { flags: additive | alpha }, onWall(0.2, 1), 0.75],
]) {
  const hooks = partTranslucency ? [fadedBy(partTranslucency)] : [];
  test(rule, async () => assertNear(await beforeWall(pane(surface), { hooks }), expected));
}

test("a flat colour ignores its stored alpha", async () => {
  const surface = { colour: [...PANE, 10], flags: alpha, translucency: 0.25 };
  const pixel = await beforeWall(records.mesh([{ front: records.surface(surface) }]));
  assertNear(pixel, onWall(0.75, 0.25));
});

for (const [rule, sides, facing, expected] of [
  ["a one-sided polygon shows its front", 0, "+y", PANE],
  ["a one-sided polygon has no back", 0, "-y", WALL],
  ["a two-sided polygon shows its front", 1, "+y", PANE],
  ["a two-sided polygon's back is like its front", 1, "-y", PANE],
  ["a polygon with a back of its own shows its front", 2, "+y", PANE],
  ["a polygon with a back of its own shows that", 2, "-y", OTHER],
]) {
  test(rule, async () => {
    const mesh = pane({}, { sides, facing, back: records.surface({ colour: OTHER }) });
    assertNear(await beforeWall(mesh), expected);
  });
}

const [NEAR_ONTO_FAR, FAR_ONTO_NEAR] = [
  blend(PANE, 0.8, blend(OTHER, 0.8, WALL, 0.2), 0.2),
  blend(OTHER, 0.8, onWall(0.8, 0.2), 0.2),
];

// The far pane is blended. A mesh's sort centre says when it is drawn, wherever its pane is.
for (const [rule, flags, sortY, expected] of [
  ["blended surfaces are drawn from far to near", alpha, 0.2, NEAR_ONTO_FAR],
  ["a blended surface writes no depth", alpha, -0.4, FAR_ONTO_NEAR],
  ["an opaque surface writes depth", 0, -0.4, PANE],
  ["a clipped surface writes depth", clip, -0.4, onWall(1, 0.2)],
]) {
  test(rule, async () => {
    const pixel = await beforeWall([
      records.mesh([{ front: texel({ flags }), y: 0.2 }], { sortY }),
      pane({ flags: alpha, colour: OTHER }),
    ]);
    assertNear(pixel, expected);
  });
}

const BLACK = [0, 0, 0];
const QUARTERS = [
  [PANE, OTHER],
  [BLACK, WALL],
];
const MEAN = PANE.map((it, at) => (it + OTHER[at] + WALL[at]) / 4);
const TINY_TILES = [
  [0, 0],
  [900, 0],
  [900, 900],
  [0, 900],
];
const SCROLLING = { name: "texture_velocity", u_speed: 1, v_speed: 2 };

for (const [rule, shape, expected, hook] of [
  ["u runs right and v down from the top left", { uvs: [[0.75, 0.25]] }, OTHER],
  ["a texture is clamped", { uvs: [[1.25, -0.25]] }, OTHER],
  ["a texture repeats", { uvs: [[1.25, -0.25]], repeats: true }, BLACK],
  ["a distant texture is its mean, by mipmaps", { uvs: TINY_TILES, repeats: true }, MEAN],
  ["a texture scrolls", { uvs: [[0.25, 0.25]], repeats: true }, OTHER, SCROLLING],
]) {
  test(rule, async () => {
    const mesh = records.mesh([
      { front: records.surface({ image: records.image(QUARTERS) }), ...shape },
    ]);
    assertNear(await beforeWall(mesh, { hooks: hook ? [hook] : [] }), expected);
  });
}

const GREY = [200, 200, 200];
const held = (name, value) => ({ name, start: value, end: value, time: 0 });
const RED_LAMP = { y: 0.5, z: EYE_HEIGHT, colour: [255, 0, 0], intensity: 0.5, falloff: 2 };

/** A grey pane that takes a fifth of the light, which leaves room for more. */
const dimPane = ({ luminosity = 0, hooks = [], lights }) =>
  beforeWall(pane({ colour: GREY, luminosity }), {
    hooks: [held("diffuse", 0.2), ...hooks],
    lights,
  });
let plainPane;

for (const [rule, settings, gain] of [
  ["a surface's luminosity adds to the light", { luminosity: 0.25 }, [50, 50, 50]],
  ["so does a part's", { hooks: [held("luminous", 0.1)] }, [20, 20, 20]],
  [
    "a surface's luminosity replaces the part's",
    { luminosity: 0.25, hooks: [held("luminous", 0.1)] },
    [50, 50, 50],
  ],
  [
    "a light adds its colour times its intensity, over its distance",
    { lights: [RED_LAMP] },
    [40, 0, 0],
  ],
  ["a light behind a surface adds nothing", { lights: [{ ...RED_LAMP, y: -0.25 }] }, BLACK],
  [
    "a light reaches one and a half times its falloff",
    { lights: [{ ...RED_LAMP, falloff: 0.35 }] },
    [40, 0, 0],
  ],
  ["a light reaches no further", { lights: [{ ...RED_LAMP, falloff: 0.32 }] }, BLACK],
  [
    "a light that is off adds nothing",
    { lights: [RED_LAMP], hooks: [{ name: "set_light", lights_on: 0 }] },
    BLACK,
  ],
  [
    "an object takes eight lights",
    { lights: Array(12).fill({ ...RED_LAMP, intensity: 0.1 }) },
    [64, 0, 0],
  ],
]) {
  test(rule, async () => {
    plainPane ??= await dimPane({});
    assertNear(await dimPane(settings), blend(plainPane, 1, gain, 1));
  });
}

test("a part's diffuse factor scales the light that falls on it", async () => {
  const [none, half, all] = [0, 0.5, 1].map(
    (value) => () => dimPane({ hooks: [held("diffuse", value)] }),
  );
  const [dark, lit] = [await none(), await all()];
  assert.ok(lit[0] > dark[0] + 50, `${dark}, then ${lit}`);
  assertNear(await half(), blend(dark, 0.5, lit, 0.5));
});

// Unturned, each of these panes is seen from behind or from its edge.
for (const [mode, facing, isSeen] of [
  [1, "-y", false],
  [2, "-y", true],
  [3, "-z", true],
  [4, "-x", true],
  [5, "-y", true],
]) {
  test(`a mesh of degrade mode ${mode} ${isSeen ? "turns" : "doesn't turn"} to the eye`, async () => {
    const mesh = records.degraded(pane({}, { facing }), mode);
    assert.equal(isNear(await pixelOf(records.setup([mesh]), 0.8), PANE), isSeen);
  });
}

test("a particle is drawn as a part, with its own translucency", async () => {
  const emitter_info_id = records.emitter(pane({}), 0.5);
  const place = { part_index: 0xffff_ffff, offset: [0, 0, 0, 1, 0, 0, 0] };
  const hooks = [{ name: "create_particle", emitter_info_id, ...place, emitter_id: 1 }];
  assertNear(await beforeWall([], { hooks }), onWall(0.4, 0.6));
});
