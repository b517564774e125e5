import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, before, test } from "node:test";
import { Assets } from "acanim";
import { launchChromium } from "./chromium.mjs";
import { RUSTS_DIGEST, copied, largeArchive } from "./fixtures.mjs";

const EXAMPLE = "node_modules/acanim/examples/town-square.html";
const TYPES = { ".html": "text/html", ".wasm": "application/wasm" };

const [importMap] = readFileSync(EXAMPLE, "utf8").match(/<script type="importmap">.*?<\/script>/s);
writeFileSync("blank.html", `<!doctype html>${importMap}<input type="file" multiple>`);

const server = createServer(async (request, response) => {
  const path = `.${new URL(request.url, "http://localhost").pathname}`;
  const body = await readFile(path).catch(() => undefined);
  response.writeHead(body ? 200 : 404, {
    "content-type": TYPES[extname(path)] ?? "text/javascript",
  });
  response.end(body);
});

let browser;
before(async () => {
  [browser] = await Promise.all([
    launchChromium(),
    once(server.listen(0, "127.0.0.1"), "listening"),
  ]);
});
after(() => (server.close(), browser?.close()));

/** Opens a page for the test `t`, which fails if the page has an error. */
async function visit(t, path, prepare = () => {}) {
  const [page, trouble] = [await browser.newPage({ viewport: { width: 320, height: 200 } }), []];
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on(
    "console",
    (message) => /THREE|WebGL: /.test(message.text()) && trouble.push(message.text()),
  );
  t.after(async () => (await page.close(), assert.deepEqual(trouble, [])));
  await prepare(page);
  await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
  return page;
}

async function withFiles(t, ...paths) {
  const page = await visit(t, "blank.html");
  await page.setInputFiles("input", paths);
  return page;
}

const inPage = async (input) => (await import("./reader.mjs")).playOn(input.files[0]);
const inWorker = (input) =>
  new Promise((resolve, reject) => {
    const worker = new Worker("./reader.mjs", { type: "module" });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage(input.files[0]);
  });

for (const [where, run] of [
  ["a page", inPage],
  ["a worker", inWorker],
]) {
  test(`${where} gives Rust's digest from a File of 900 MB, and reads little of it`, async (t) => {
    const { digest, bytesRead } = await (await withFiles(t, largeArchive())).$eval("input", run);
    assert.equal(digest, RUSTS_DIGEST);
    assert.ok(bytesRead > 0 && bytesRead < 3 * statSync("sample.dat").size, `${bytesRead} bytes`);
  });
}

test("a page reads the same textures from two Files as Node.js does", async (t) => {
  const page = await withFiles(t, "looks.dat", "highres.dat");
  const records = await page.$eval("input", async ({ files: [portal, highRes] }) => {
    const assets = await (await import("acanim")).Assets.open(portal, { highRes });
    return assets.ids("texture").map((id) => assets.bytes(id).join());
  });
  const assets = await Assets.open("looks.dat", { highRes: "highres.dat" });
  assert.deepEqual(
    records,
    assets.ids("texture").map((id) => assets.bytes(id).join()),
  );
});

test("a page goes on while a table is preloaded", async (t) => {
  const page = await withFiles(t, "sample.dat");
  const result = await page.$eval("input", async ({ files: [file] }) => {
    const { Assets, Sample } = await import("acanim");
    const assets = await Assets.open(file);
    // Each read now seems to use a whole slice of time up.
    let [clock, pauses] = [0, 0];
    performance.now = () => (clock += 1000);
    const timer = setInterval(() => pauses++);
    await assets.preload(Sample.HumanTable);
    clearInterval(timer);
    return { hasPaused: pauses > 0, isCached: assets.releaseUnused() > 10 };
  });
  assert.deepEqual(result, { hasPaused: true, isCached: true });
});

test("a page reads bytes that look like a byte order mark", async (t) => {
  const read = await (
    await visit(t, "blank.html")
  ).evaluate(async () => {
    const { BlobStorage } = await import("./node_modules/acanim/lib/blob.js");
    const into = Uint8Array.of(255, 254, 0, 128, 13, 10);
    new BlobStorage(new Blob([into])).read(0, into.fill(0));
    return [...into];
  });
  assert.deepEqual(read, [255, 254, 0, 128, 13, 10]);
});

test("a File that changes after it was chosen is an error", async (t) => {
  const path = copied({ "client_portal.dat": "sample.dat" });
  const page = await withFiles(t, path);
  await page.$eval("input", async ({ files }) => {
    window.assets = await (await import("acanim")).Assets.open(files[0]);
  });
  writeFileSync(path, "patched");
  const readAll = () => window.assets.ids("animation").forEach((id) => window.assets.bytes(id));
  await assert.rejects(page.evaluate(readAll), /it has changed since it was chosen/);
});

const [CLIP, ALPHA, INVERSE, ADDITIVE] = [4, 0x100, 0x200, 0x10000];
const orange = (alpha) => [[200, 40, 0, alpha]];
const BACKGROUND = [0, 100, 200];
const STRIPES = [...orange(255), [0, 255, 0, 255]];

test("three draws each kind of surface by the game's rule", async (t) => {
  const page = await visit(t, "blank.html");
  const paint = (it) =>
    page.evaluate(async (it) => (await import("./painter.mjs")).pixelOf(it), it);
  for (const [name, surface, expected] of [
    ["opaque", { pixels: orange(51) }, [200, 40, 0]],
    ["alpha", { flags: ALPHA, pixels: orange(51) }, [40, 88, 160]],
    ["inverse alpha", { flags: INVERSE, pixels: orange(51) }, [160, 52, 40]],
    ["additive", { flags: ADDITIVE, pixels: orange(51) }, [200, 140, 200]],
    ["additive alpha", { flags: ADDITIVE | ALPHA, pixels: orange(51) }, [40, 108, 200]],
    ["additive inverse alpha", { flags: ADDITIVE | INVERSE, pixels: orange(51) }, [160, 132, 200]],
    ["clipped away", { flags: CLIP, pixels: orange(199) }, BACKGROUND],
    ["clipped and kept", { flags: CLIP, pixels: orange(204) }, [200, 60, 40]],
    ["translucent", { translucency: 0.75, pixels: orange(255) }, [50, 85, 150]],
    ["unlit", { luminosity: 0, pixels: orange(255) }, [0, 0, 0]],
    ["too brightly lit", { luminosity: 0, ambient: 3, pixels: orange(255) }, [200, 40, 0]],
    ["in fog", { isFoggy: true, pixels: orange(255) }, [255, 255, 255]],
    ["additive in fog", { isFoggy: true, flags: ADDITIVE, pixels: orange(255) }, [200, 140, 200]],
  ]) {
    const { pixel, geometriesLeft } = await paint(surface);
    const isNear = [...expected, 255].every((value, at) => Math.abs(value - pixel[at]) <= 1);
    assert.ok(isNear && geometriesLeft === 0, `${name}: ${pixel}, with ${geometriesLeft} left`);
  }
  assert.notDeepEqual(
    await paint({ pixels: STRIPES }),
    await paint({ pixels: STRIPES, scroll: 0.5 }),
  );
});

test("the example plays the town square, in under 60 lines", async (t) => {
  assert.ok(readFileSync(EXAMPLE, "utf8").split("\n").length < 60);
  // The test runs the frames, and takes each picture before the browser can clear it.
  const page = await visit(t, EXAMPLE, (page) =>
    page.addInitScript(() => (window.requestAnimationFrame = (next) => ((window.next = next), 1))),
  );
  await page.waitForFunction(() => window.next, null, { polling: 50 });
  const colorsAt = (milliseconds) => {
    window.next(milliseconds);
    const gl = document.querySelector("canvas").getContext("webgl2");
    const pixels = new Uint8Array(4 * 320 * 200);
    gl.readPixels(0, 0, 320, 200, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return [...new Uint32Array(pixels.buffer)];
  };
  const pictures = [];
  for (const time of [0, 600, 1500, 2000]) pictures.push(await page.evaluate(colorsAt, time));
  assert.ok(new Set(pictures[3]).size > 500);
  assert.ok(pictures[3].filter((color, at) => color !== pictures[2][at]).length > 100);
});
