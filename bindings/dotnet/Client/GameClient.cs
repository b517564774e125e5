// A complete client. The sample's town square stands in for a socket, and printing for a screen.
using Acanim;
using Acanim.Game;
using Acanim.Graphics;

// Tells the server that the player may come out of a portal.
const uint LoginComplete = 0x00A1;

// With the game's data: Assets.Open("client_portal.dat").
using var assets = Assets.OpenSample();
using var client = new Client(assets);
var socket = TownSquare.Messages();
var draws = new Draws();

for (var frame = 0; frame < 13 * 60; frame++)
{
    var now = frame / 60.0;
    while (socket.TryPeek(out var message) && message.Time <= now)
    {
        client.Receive(socket.Dequeue().Bytes); // It says which messages are for the rest of the game.
    }
    if (frame is 120 or 200)
    {
        client.Input(frame == 120 ? Input.KeyDown(MotionCommand.WalkForward) : Input.KeyUp(MotionCommand.WalkForward));
    }

    client.Frame(now); // With collision of your own: client.Frame(now, ground).

    while (client.NextEvent(out var happened))
    {
        switch (happened)
        {
            case { Kind: HappeningKind.Send }:
                Console.WriteLine($"{now,5:F2} s  send {happened.Bytes.Length} bytes");
                break;
            case { Kind: HappeningKind.TeleportBegan }:
                client.SendAction(LoginComplete);
                break;
            case { Kind: HappeningKind.Appeared or HappeningKind.Gone } or { AsRefusal: not null }:
                Console.WriteLine($"{now,5:F2} s  {happened}");
                break;
        }
    }

    client.Draw(draws); // With a camera: client.Draw(draws, new View(eye, view * projection)).
}
Console.WriteLine($"the last frame drew {draws.Transforms.Length} parts");
