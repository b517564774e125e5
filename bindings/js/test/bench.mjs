// The half of `cargo xtask js --bench` that runs in Node.js. It answers each line with a frame's time.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Assets, Client, Draws, Parts } from "acanim";

/** At 120 a second. A quarter as many go before them, to warm the caches. */
const FRAMES = 16;

const [assets, messages] = [await Assets.sample(), JSON.parse(readFileSync("crowd.json", "utf8"))];

/** Returns a function that takes a turn with a crowd of its own, and gives a frame's nanoseconds. */
function crowd(draw) {
  const client = new Client(assets);
  for (const message of messages) client.receive(Uint8Array.from(message));
  const run = (count) => {
    for (let frame = 0; frame < count; frame++) {
      client.frame(client.now + 1 / 120);
      while (client.nextEvent());
      draw(client);
    }
  };
  return () => {
    run(FRAMES / 4);
    const start = performance.now();
    run(FRAMES);
    return ((performance.now() - start) * 1e6) / FRAMES;
  };
}

function sumOfTranslations({ matrices, count }) {
  let sum = 0;
  for (let at = 0; at < 16 * count; at++) if (at % 16 >= 12 && at % 16 < 15) sum += matrices[at];
  return sum;
}

const [parts, draws] = [new Parts(), new Draws()];
const [plain, dressed] = [crowd((it) => it.drawParts(parts)), crowd((it) => it.draw(draws))];
for await (const line of createInterface(process.stdin)) {
  const answer = line === "parts" ? [plain(), parts.count] : [dressed(), sumOfTranslations(draws)];
  console.log(JSON.stringify(answer));
}
