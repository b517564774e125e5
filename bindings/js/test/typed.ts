// Has to compile against the installed package's types.

import { Assets, type Batch, Client, type ClientEvent, Draws, Motion, Viewer } from "acanim";
import { DrawGroup } from "acanim/three";
import { PerspectiveCamera, Scene } from "three";

function describe(event: ClientEvent): string {
  switch (event.kind) {
    case "send":
      return `${event.bytes.length} bytes`;
    case "hook":
      return event.name === "Attack" ? `a blow of ${event.fields.radius} m` : event.name;
    case "refused":
      return event.message;
    default:
      // @ts-expect-error Only some kinds have a message.
      return event.message;
  }
}

export async function play(file: File, socket: WebSocket, audio: AudioContext): Promise<Batch> {
  const assets = await Assets.open(file);
  const [client, draws] = [new Client(assets, { now: 0 }), new Draws()];
  client.keyDown(Motion.WalkForward);
  client.frame(1, (step) => step.to[0] / 10);
  for (const event of client.events()) {
    if (event.kind === "send") socket.send(event.bytes);
    else if (event.kind === "sound") await audio.decodeAudioData(assets.wave(event.wave));
    else console.log(describe(event));
  }
  const { rgba, width } = assets.texture(assets.ids("texture")[0]);
  new ImageData(rgba, width);

  const group = new DrawGroup(new Viewer(assets));
  new Scene().add(group);
  group.update(new PerspectiveCamera());

  // @ts-expect-error There is no such kind.
  assets.ids("textures");
  // @ts-expect-error There is no such motion.
  client.keyUp(Motion.Wlak);
  // @ts-expect-error A message is bytes.
  client.receive("F745");
  client.draw(draws);
  return draws.batch(0);
}
