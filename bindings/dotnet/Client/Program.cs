// A player with keys who runs and jumps, a monster that chases and sticks, a remote player who is
// corrected, and a door that is described open.
using Acanim;
using Client;

const uint Player = 0x5000_0001, Remote = 0x5000_0002, Monster = 0x8000_0001, Door = 0x7000_0001;
const uint Cell = 0xB4B4_0001;
const int Fps = 144;

// For the game's data: Assets.Open("client_portal.dat").
using var assets = Assets.OpenSample();
using var client = new GameClient(assets, now: 0);
var roster = client.Scene.Roster;

var openDoor = new Description
{
    Setup = Sample.Door,
    Table = Sample.DoorTable,
    Movement = Playing(MotionCommand.On),
    State = StateFlags.Ethereal,
    Position = At(6, 1),
};
var usual = new ErrandParams();
var chase = new Movement
{
    Kind = MovementKind.MoveToObject,
    Target = Player,
    Cell = Cell,
    Params = usual with { Flags = usual.Flags | ErrandFlags.Charge | ErrandFlags.Sticky },
}.Encode();

var cues = new Queue<(double Time, Func<IReadOnlyList<Notice>> Act)>(
[
    (0.0, () => roster.Describe(Player, Human(Role.LocalPlayer, At(0, 0, heading: 37)))),
    (0.0, () => roster.Describe(Monster, Human(Role.Creature, At(12, 2)))),
    (0.0, () => roster.Describe(Remote, Human(Role.Player, At(2, 10)))),
    (0.0, () => roster.Describe(Door, openDoor)),
    (0.5, () => roster.Input(Input.RunKey(true))),
    (0.5, () => roster.Input(Input.KeyDown(MotionCommand.WalkForward))),
    (0.5, () => roster.Movement(Remote, instance: 0, stamp: 1, control: 0, autonomous: false, Playing(MotionCommand.WalkForward))),
    (1.0, () => roster.Movement(Monster, instance: 0, stamp: 1, control: 0, autonomous: false, chase)),
    (2.0, () => roster.Input(Input.Charge())),
    (2.3, () => roster.Input(Input.Jump(new(Jump.ExtentAfter(0.3f), skill: 300)))),
    (3.0, () => roster.Position(Remote, new() { Position = At(3, 13), OnGround = true, Stamp = 1 })),
    (4.5, () => roster.Input(Input.KeyUp(MotionCommand.WalkForward))),
]);

var names = new Dictionary<uint, string> { [Player] = "player", [Monster] = "monster", [Remote] = "remote", [Door] = "door" };
var doings = new Dictionary<uint, string>();
var sounds = 0;
for (var frame = 0; frame < 8 * Fps; frame++)
{
    var now = (double)frame / Fps;
    while (cues.TryPeek(out var cue) && cue.Time <= now)
    {
        client.Heed(cues.Dequeue().Act());
    }
    client.Frame(now);
    foreach (ref readonly var happened in client.Scene.Events)
    {
        sounds += happened.Hook.Kind is HookKind.Sound or HookKind.SoundTable ? 1 : 0;
    }
    Print(now);
}
Console.WriteLine($"{client.DrawList.Parts.Length} parts are drawn, and {sounds} sounds were played");
return client.Scene.Find(Monster)?.State.HasErrand == false ? 0 : throw new InvalidOperationException("The chase never ended.");

// Prints what is sent, and each change in what an object does.
void Print(double now)
{
    while (client.Outgoing.TryDequeue(out var message))
    {
        Console.WriteLine($"{now:F2} s  sends    0x{message.Type:X4}, {message.Body.Length} bytes");
    }
    foreach (var drawn in client.DrawList.Objects)
    {
        var state = client.Scene[drawn.Key].State;
        var doing = state.Cycle.Motion
            + (state.HasErrand ? ", chasing" : "")
            + (state.IsStuck ? ", stuck to the player" : "")
            + (state.QueuedCorrections > 0 ? ", being corrected" : "");
        if (doings.GetValueOrDefault(drawn.Id) != doing)
        {
            Console.WriteLine($"{now:F2} s  {names[drawn.Id],-8} at {drawn.Root.Origin:F2}: {doing}");
            doings[drawn.Id] = doing;
        }
    }
}

static Position At(float x, float y, float heading = 0) => new(Cell, new(new(x, y, y / 20), heading));

static byte[] Playing(MotionCommand motion) => new Movement { Forward = new(motion) }.Encode();

static Description Human(Role role, Position position) =>
    new() { Role = role, Setup = Sample.Human, Table = Sample.HumanTable, State = StateFlags.Gravity, Position = position };
