// A player runs and jumps, and a monster hunts it down. The player's client and an onlooker's hear
// only the server's messages, and all three have to agree on where everyone ends up.
using System.Collections.Concurrent;
using System.Numerics;
using Acanim;
using Acanim.Game;
using Server;

const uint Player = 0x5000_0001, Monster = 0x8000_0001;

// With the game's data: Assets.Open("client_portal.dat").
using var assets = Assets.OpenSample();
var network = new ConcurrentQueue<byte[]>();
using var server = new GameServer(assets, network.Enqueue);
using Client own = new(assets), onlooker = new(assets);
var (blows, highest) = (0, 0f);
server.Struck += _ => Interlocked.Increment(ref blows);

Spawn(Player, new(20, 20, 0));
Spawn(Monster, new(30, 20, 0));
var cues = new Dictionary<int, Action>
{
    [30] = () => own.Input(Input.KeyDown(MotionCommand.WalkForward)),
    [90] = () => own.Input(Input.Jump(new(extent: 0.5f, skill: 300))),
    [240] = () => own.Input(Input.KeyUp(MotionCommand.WalkForward)),
    [300] = () => server.Hunt(Monster, Player),
};

for (var frame = 0; frame < 15 * 60; frame++)
{
    var now = frame / 60.0;
    server.Tick(now);
    own.Frame(now);
    onlooker.Frame(now);
    highest = Math.Max(highest, onlooker.PositionOf(Player)!.Value.Frame.Origin.Z);
    cues.GetValueOrDefault(frame)?.Invoke();
    while (own.NextEvent(out var happened))
    {
        if (happened.Kind == HappeningKind.Send)
        {
            server.Receive(Player, happened.Bytes);
        }
    }
    while (network.TryDequeue(out var message))
    {
        own.Receive(message);
        onlooker.Receive(message);
    }
}

var apart = new[] { Player, Monster }.Max(id => Math.Max(Apart(own, id), Apart(onlooker, id)));
Console.WriteLine($"the onlooker saw a jump of {highest:F1} m, {blows} blow landed, and the three agree within {apart:F2} m");
return highest > 1 && blows == 1 && apart < 0.3 ? 0 : 1;

// A real server would send the clients a whole description, which is its own to write.
void Spawn(uint id, Vector3 origin)
{
    server.Spawn(new(Sample.Human) { Id = id, Table = Sample.HumanTable, Flags = ObjectFlags.Creature | ObjectFlags.Gravity }, new(origin));
    var human = new Description { Role = Role.Creature, Setup = Sample.Human, Table = Sample.HumanTable, State = StateFlags.Gravity };
    human = human with { Position = Position.FromRoot(GameServer.Block, new(origin)) };
    own.Scene.Roster.Describe(id, id == Player ? human with { Role = Role.LocalPlayer } : human);
    onlooker.Scene.Roster.Describe(id, human);
}

float Apart(Client client, uint id) =>
    Vector3.Distance(server[id].State.Common.Root.Origin, client.PositionOf(id)!.Value.ToRoot(GameServer.Block).Origin);
