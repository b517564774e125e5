// A server's movement, whole. Copy this file; Program.cs stands in for a network and a player.
using Acanim;
using Acanim.Server;

namespace Server;

/// <param name="assets">The game's data.</param>
/// <param name="broadcast">Sends a whole message to every client. Any thread may call it.</param>
internal sealed class GameServer(Assets assets, Action<byte[]> broadcast) : IDisposable
{
    /// <summary>The one block of this world. Roots are measured from its corner.</summary>
    public const ushort Block = 0xA9B4;

    private readonly Dictionary<uint, ServerBody> _bodies = [];
    private double _now;

    /// <summary>Tells of each blow, by the id of whoever struck it. Any thread may raise it.</summary>
    public event Action<uint>? Struck;

    public ServerBody this[uint id] => _bodies[id];

    public void Spawn(ObjectSpec spec, Frame root)
    {
        _bodies[spec.Id] = new(assets, spec, _now);
        _bodies[spec.Id].EnterWorld(root);
    }

    /// <summary>Takes a whole message from a player's client, as it arrives.</summary>
    public void Receive(uint player, ReadOnlySpan<byte> message)
    {
        var body = _bodies[player];
        try
        {
            var report = body.Receive(message);
            if (report.Kind == ReportKind.Keys)
            {
                broadcast(body.Announce(Announcement.Keys, Block));
            }
            else if (report.Kind == ReportKind.Jump)
            {
                broadcast(body.Announce(Announcement.TakeOff, Block));
                broadcast(body.Announce(Announcement.Velocity, Block));
            }
            // A real server would compare report.Place with body.State, and then call SetRoot or put the player back.
        }
        catch (AcanimException refusal) when (refusal.Status is Status.BadData or Status.Refused)
        {
            Console.Error.WriteLine($"0x{player:X8}: {refusal.Message}");
        }
    }

    /// <summary>Has a monster run to its prey, and strike when it gets there.</summary>
    public void Hunt(uint monster, uint prey)
    {
        var (body, chase) = (_bodies[monster], Errand.MoveTo(prey));
        body.Press(MotionCommand.SwordCombat);
        body.SetTarget(prey, _bodies[prey].AsTarget());
        body.StartErrand(chase with { Params = chase.Params with { Flags = chase.Params.Flags | ErrandFlags.Charge } });
        broadcast(body.Announce(Announcement.Movement, Block));
    }

    public void Tick(double now)
    {
        _now = now;
        // A body can't be read while another thread steps it, so the targets are looked up first.
        foreach (var body in _bodies.Values)
        {
            if (body.State.Common.Target is not 0 and var target)
            {
                body.SetTarget(target, _bodies.GetValueOrDefault(target)?.AsTarget());
            }
        }
        Parallel.ForEach(_bodies.Values, Step);
    }

    public void Dispose() => _bodies.Values.ToList().ForEach(body => body.Dispose());

    /// <summary>Your collision goes here. This is level ground with a wall along x = 50.</summary>
    private static Contact Collide(in BodyStep step) =>
        step.Wanted.Origin.X > 50 ? Contact.At(step.Root, step.OnGround) : Contact.Over(0);

    private void Step(ServerBody body)
    {
        while (body.Begin(_now, out var step))
        {
            body.End(Collide(step));
            if (!step.OnGround && body.State.Common is { IsOnGround: true, HasErrand: false })
            {
                // It has landed, and goes on with the keys that it holds.
                broadcast(body.Announce(Announcement.Keys, Block));
            }
        }
        while (body.NextEvent(out var happened))
        {
            switch (happened)
            {
                case { AsErrandEnded.End: ErrandEnd.Arrived } when body.TryPress(MotionCommand.SlashHigh):
                    broadcast(body.Announce(Announcement.Movement, Block));
                    break;
                case { AsHook.AsAttack: not null }:
                    Struck?.Invoke(happened.Id);
                    break;
                case { AsRefusal: not null }:
                    Console.Error.WriteLine(happened);
                    break;
            }
        }
        if (body.State.FailedSteps > 30)
        {
            body.CancelErrand();
            broadcast(body.Announce(Announcement.Movement, Block));
        }
    }
}
