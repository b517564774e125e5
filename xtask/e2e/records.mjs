// Makes small records for an overlay: objects of square panes, whose pixels a test can foretell.

import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./acanim.mjs";

export const FLAGS = {
  clip: 4,
  translucent: 0x10,
  alpha: 0x100,
  inverse: 0x200,
  additive: 0x10000,
};
const FORMATS = { bgra: 21, indexed: 101 };
const AT_ORIGIN = [0, 0, 0, 1, 0, 0, 0];
const NONE = "0x00000000";

const hex = (number) => `0x${(number >>> 0).toString(16).toUpperCase().padStart(8, "0")}`;
const argb = ([red, green, blue, alpha = 255]) =>
  hex((alpha << 24) | (red << 16) | (green << 8) | blue);
const words = (...numbers) => Buffer.from(Uint32Array.from(numbers, Number).buffer);

/** A pane's corners, counter-clockwise as seen from the side that it faces. */
function cornersOf(facing, half, y) {
  const square = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map((corner) => corner.map((it) => it * half));
  const place = {
    "+y": ([a, b]) => [-a, y, b],
    "-y": ([a, b]) => [a, y, b],
    "-x": ([a, b]) => [0, -a, b],
    "-z": ([a, b]) => [-a, b, 0],
  };
  return square.map(place[facing]);
}

/** Each method writes a record, and returns its id. */
export class Overlay {
  folder = mkdtempSync(join(scratch, "records-"));
  count = 0;

  newId(kind) {
    return hex((kind << 24) | (0x7000 + this.count++));
  }

  json(kind, name, fields) {
    const id = this.newId(kind);
    writeFileSync(
      join(this.folder, `${id.slice(2)}.json`),
      JSON.stringify({ kind: name, id, ...fields }),
    );
    return id;
  }

  /** The record starts with its id, and goes on with `chunks`. */
  bytes(kind, ...chunks) {
    const id = this.newId(kind);
    writeFileSync(join(this.folder, `${id.slice(2)}.bin`), Buffer.concat([words(id), ...chunks]));
    return id;
  }

  /** All of its 2,048 colours are one. */
  palette(colour) {
    return this.bytes(0x04, words(2048, ...Array(2048).fill(argb(colour))));
  }

  /** A SurfaceTexture of rows of colours, or with a palette of rows of indices. */
  image(rows, palette) {
    const [pixels, format] = [rows.flat(), palette ? FORMATS.indexed : FORMATS.bgra];
    const data = palette
      ? Buffer.from(Uint16Array.from(pixels).buffer)
      : words(...pixels.map(argb));
    const head = words(0, rows[0].length, rows.length, format, data.length);
    return this.imageOf(this.bytes(0x06, head, data, palette ? words(palette) : words()));
  }

  imageOf(texture) {
    return this.json(0x05, "surface_texture", { unused: 0, texture_type: 2, textures: [texture] });
  }

  /** Unless it is told otherwise it glows fully, so that no light changes its colour. */
  surface({ image, colour, flags = 0, translucency = 0, luminosity = 1 }) {
    return this.json(0x08, "surface", {
      flags: flags | (!image ? 1 : flags & FLAGS.clip ? 0 : 2),
      texture: image ?? null,
      palette: image ? NONE : null,
      colour: image ? null : argb(colour),
      translucency,
      luminosity,
      diffuse: 1,
    });
  }

  /** A mesh of square panes, one for each surface. `uvs` are those of its corners, or one pair for all. */
  mesh(panes, { sortY = 0, degrade = null } = {}) {
    const [surfaces, vertices, polygons] = [[], [], []];
    for (const {
      front,
      back,
      sides = 0,
      repeats,
      uvs = [[0.5, 0.5]],
      facing = "+y",
      y = 0,
      half = 0.5,
    } of panes) {
      const normal = [..."xyz"].map((axis) => (facing[1] === axis ? Number(`${facing[0]}1`) : 0));
      const vertex_ids = cornersOf(facing, half, y).map((origin, at) => {
        return vertices.push({ id: vertices.length, origin, normal, uvs: [uvs[at] ?? uvs[0]] }) - 1;
      });
      const [pos_surface, neg_surface] = [front, back].map((id) =>
        id ? surfaces.push(id) - 1 : -1,
      );
      const stippling = 12 | (repeats ? 1 : 0);
      const uvNumbers = { pos_uv_indices: null, neg_uv_indices: null };
      polygons.push({
        id: polygons.length,
        stippling,
        sides_type: sides,
        pos_surface,
        neg_surface,
        vertex_ids,
        ...uvNumbers,
      });
    }
    const leaf = {
      tag: "LEAF",
      plane: null,
      leaf_index: 0,
      solid: null,
      sphere: null,
      polygons: null,
      portals: null,
    };
    return this.json(0x01, "gfx_obj", {
      flags: degrade ? 10 : 2,
      surfaces,
      vertices,
      physics_polygons: null,
      physics_bsp: null,
      sort_center: [0, sortY, 0],
      polygons,
      drawing_bsp: [leaf],
      degrade_id: degrade,
    });
  }

  /** An empty mesh that is drawn as another, and turned by a mode. */
  degraded(mesh, mode) {
    const levels = [{ mesh, mode, min: 10, ideal: 20, max: 40 }];
    return this.mesh([], { degrade: this.json(0x11, "degrade", { levels }) });
  }

  /** It bears one particle, which stays where it is for ten seconds. */
  emitter(mesh, translucency) {
    const still = { vector: [0, 0, 0], min: 0, max: 0 };
    return this.json(0x32, "particle_emitter_info", {
      ...{ unused: 0, births: 0, type: 1, old_mesh: mesh, mesh, interval: 0, follows: 0 },
      ...{ slots: 1, initial: 1, total: 0, duration: 0, life: 10, life_spread: 0 },
      ...{ offset: still, a: still, b: still, c: still, scale: { start: 1, end: 1, spread: 0 } },
      translucency: { start: translucency, end: translucency, spread: 0 },
    });
  }

  /** A tenth of a second of silence, at a rate that the game's waves have. */
  wave() {
    const header = Buffer.concat([words(0x0001_0001, 11020, 22040, 0x0010_0002), Buffer.alloc(2)]);
    return this.bytes(0x0a, words(header.length, 2204), header, Buffer.alloc(2204));
  }

  /** An object whose parts all lie at its origin. Its own script fires `hooks` at `time`. */
  setup(parts, { hooks = [], lights = [], time = 0 } = {}) {
    const entries = hooks.map((hook) => ({ start_time: time, hook: { ...hook, direction: 0 } }));
    const sphere = { center: [0, 0, 0], radius: 0 };
    const frames = parts.map(() => AT_ORIGIN);
    return this.json(0x02, "setup", {
      ...{ flags: 0, parts, parent_index: null, default_scale: null, cyl_spheres: [], spheres: [] },
      ...{
        holding_locations: [],
        connection_points: [],
        sorting_sphere: sphere,
        selection_sphere: sphere,
      },
      ...{ height: 1, radius: 1, step_up_height: 0, step_down_height: 0, default_animation: NONE },
      ...{ default_motion_table: NONE, default_sound_table: NONE, default_script_table: NONE },
      placement_frames: [{ key: 0, hooks: [], parts: frames }],
      default_script: hooks.length ? this.json(0x33, "physics_script", { entries }) : NONE,
      lights: lights.map(({ y, z, colour, intensity, falloff }, key) => {
        return {
          key,
          frame: [0, y, z, 1, 0, 0, 0],
          color: argb(colour),
          intensity,
          falloff,
          cone_angle: 0,
        };
      }),
    });
  }

  /** Clothing that keeps a Setup's one mesh, and dyes all of it. `dyes` has each template's shades. */
  clothing(setup, mesh, dyes) {
    const templates = Object.entries(dyes).map(([template, shades]) => {
      const set = this.json(0x0f, "palette_set", {
        palettes: shades.map((it) => this.palette(it)),
      });
      return { template, icon: NONE, dyes: [{ ranges: [{ first: 0, count: 64 }], set }] };
    });
    const bases = [{ setup, entries: [{ part: 0, mesh, textures: [] }] }];
    return this.json(0x10, "clothing_table", {
      base_buckets: 8,
      bases,
      template_buckets: 32,
      templates,
    });
  }
}
