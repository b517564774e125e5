// Plays the town square, in Node.js, a page or a worker. It is given the package, since a worker has
// no import map.

/** Has an eye for billboards to turn to, and sees the whole square. */
export const VIEW = {
  eye: [100, 90, 4],
  viewProjection: [1 / 512, 0, 0, 0, 0, 1 / 512, 0, 0, 0, 0, 1 / 512, 0, 0, 0, 0, 1],
};

export const [PLAYER, BANDIT, FOUNTAIN] = [0x50000001, 0x80000003, 0x70000004];

/** Runs frames at 60 a second, from the client's time up to `end`. */
export function play(client, messages, end, afterFrame = () => {}, collide = undefined) {
  for (let frame = client.now && Math.round(client.now * 60) + 1; frame < end * 60; frame++) {
    const [before, now] = [(frame - 1) / 60, frame / 60];
    for (const { time, bytes } of messages) if (time > before && time <= now) client.receive(bytes);
    client.frame(now, collide);
    afterFrame();
  }
}

/** The digest that `xtask/digest/src/square.rs` defines. */
export async function digest({ Client, Draws, townSquare }, assets) {
  const [client, draws] = [new Client(assets), new Draws()];
  let hash = 0x811c9dc5;
  const add = (words) => words.forEach((word) => (hash = Math.imul(hash ^ word, 0x01000193)));
  const bits = (floats) => new Uint32Array(Float32Array.from(floats).buffer);
  play(client, await townSquare(), 13, () => {
    for (const event of client.events()) {
      if (event.kind === "send") add(event.bytes);
      if (event.kind === "appeared" || event.kind === "gone") add([event.id]);
      if (event.kind === "sound") add([event.id, event.wave, ...bits([event.gain])]);
    }
    client.draw(draws, VIEW);
    for (let index = 0; index < draws.batchCount; index++) {
      const { mesh, material, firstIndex, indexCount, firstInstance, instanceCount } =
        draws.batch(index);
      add([mesh, material, firstIndex, firstIndex + indexCount]);
      add([firstInstance, firstInstance + instanceCount]);
    }
    add(new Uint32Array(draws.matrices.buffer, 0, 16 * draws.count));
    const instances = new Uint32Array(draws.instances.buffer);
    for (let index = 0; index < draws.count; index++) {
      add([draws.partOf(index), instances[index * Draws.INSTANCE_SIZE]]);
    }
  });
  client.free();
  return (hash >>> 0).toString(16).padStart(8, "0");
}
