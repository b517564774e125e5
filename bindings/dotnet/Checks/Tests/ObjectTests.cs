using System.Numerics;
using Acanim;

namespace Checks.Tests;

internal sealed class ObjectTests : SceneFixture
{
    public void APressMovesItAndFiresItsHooks()
    {
        Human.SetRunRate(1.5f);
        Human.SetRunKey(true);
        Human.Press(MotionCommand.WalkForward);
        var events = Run(2);
        Expect.Equal(new(MotionCommand.RunForward, 1.5f), Human.State.Cycle);
        Expect.That(Human.State is { Root.Origin.Y: > 4, Id: 1, Table: Sample.HumanTable, IsInWorld: true, IsOnGround: true });
        Expect.That(events.Any(it => it is { Hook.Kind: HookKind.SoundTable, Id: 1 } && it.Key == Human.Key));
        Human.Release(MotionCommand.WalkForward);
        Expect.Equal(MotionCommand.Ready, Human.State.Cycle.Motion);
    }

    public void EventsAndHooksMatchOnlyTheirOwnKind()
    {
        Human.Start(MotionCommand.SwordCombat);
        Human.Start(MotionCommand.SlashHigh);
        Human.PlayScript(Sample.FadeOut);
        Enter(new(Sample.Door)).Start(MotionCommand.On);
        var events = Run(4);
        Expect.Equal(1, events.Count(it => it is { AsHook.AsAttack.Radius: > 0 }));
        Expect.Equal(1, events.Count(it => it is { AsMotionDone: (MotionCommand.SlashHigh, true) }));
        Expect.Equal(1, events.Count(it => it is { AsHook.AsEthereal: true }));
        Expect.That(events.Any(it => it is { AsHook.AsRamp: { Part: null, End: 1 } }));
        Expect.That(events.All(it => (it.AsHook is null) != (it.AsMotionDone is null) && it.AsErrandEnded is null));
    }

    public void ARefusalHasTheGamesCode()
    {
        Expect.That(!Human.TryStart(MotionCommand.Bite) && !Human.TryPress(MotionCommand.Bite));
        Expect.Equal(0x43u, Expect.Fails(Status.Refused, () => Human.Start(MotionCommand.Bite)).Code);
        Expect.Fails(Status.InvalidArgument, () => Human.SetScale(float.NaN));
        Expect.Fails(Status.InvalidArgument, () => Human.SetFlags((ObjectFlags)0x8000));
    }

    public void MotionsStartStopAndComplete()
    {
        Human.Start(MotionCommand.TurnRight);
        Expect.Equal(MotionCommand.TurnRight, Human.State.Turn.Motion);
        Human.Stop(MotionCommand.TurnRight);
        Human.StopAll();
        Run(1);
        Human.Start(MotionCommand.Wave);
        Human.RemoveLinks();
        Expect.That(Run(0.1).Any(it => it is { Kind: EventKind.MotionDone, Motion: MotionCommand.Wave, Success: false }));
    }

    public void AViewerGoesStraightToTheTable()
    {
        Expect.That(Human.TryTableDo(MotionCommand.RunForward, 2) && Human.State.Cycle.Speed == 2);
        Expect.That(Human.TryTableStop(MotionCommand.RunForward) && Human.State.Cycle.Motion == MotionCommand.Ready);
        Expect.That(Human.TryTableDo(MotionCommand.WalkForward) && Human.TryTableStopAll());
        Human.SetTable(0);
        Expect.That(!Human.TryTableDo(MotionCommand.Wave));
    }

    public void ARemovedObjectStaysRemoved()
    {
        Human.Remove();
        var next = Enter(HumanSpec);
        Expect.Equal(Human.Key.Slot, next.Key.Slot);
        Expect.That(!Human.Exists && next.Exists && Scene.Find(1) is null);
        Expect.Fails(Status.NoSuchObject, () => Human.Start(MotionCommand.Wave));
        Expect.Throws<InvalidOperationException>(() => default(SceneObject).Remove());
        Scene.TrimExcess();
        Expect.Items([next], Scene.ListObjects());
    }

    public void ErrandsArriveOrAreCancelled()
    {
        ErrandEnd End(double seconds) => Run(seconds).Single(it => it.Kind == EventKind.ErrandEnded).ErrandEnd;
        Human.StartErrand(Errand.MoveTo(new Vector3(3, 0, 0)));
        Expect.Equal(ErrandEnd.Arrived, End(6));
        // It stops short by the default reach and its own radius, and takes a last step as it does.
        Expect.Near(3 - 0.6 - 0.4, Human.State.Root.Origin.X, 0.2);

        Human.StartErrand(Errand.TurnToHeading(180));
        Expect.Equal(ErrandEnd.Arrived, End(3));
        Expect.Near(180, Human.State.Root.Heading, 1);

        Scene.SetTarget(9, new() { Origin = new(50, 0, 0), Size = new(0.5f, 1.8f) });
        Human.StartErrand(Errand.TurnTo(9));
        Human.CancelErrand();
        Expect.Equal(ErrandEnd.Cancelled, End(0.1));
        Human.StartErrand(Errand.MoveTo(9));
        Run(0.5);
        Scene.SetTarget(9, null);
        Expect.Equal(ErrandEnd.TargetLost, End(1));
    }

    public void ItSticksSlidesAndIsPut()
    {
        Enter(HumanSpec with { Id = 2 }, new(1, 1, 0));
        Human.StickTo(2);
        Expect.That(Human.State is { IsStuck: true, Target: 2 });
        Human.Unstick();
        Human.CorrectTo(new(new Vector3(2, 0, 0)));
        Expect.That(Human.State is { IsStuck: false, QueuedCorrections: 1 });
        Human.ClearCorrections();
        Human.SetSize(new(2, 3));
        Expect.That(Human.State is { QueuedCorrections: 0, Size.Height: 3 });
        Human.Teleport(new(new Vector3(7, 0, 0)));
        Scene.Shift(new(1, 2, 3));
        Expect.Equal(new(8, 2, 3), Human.State.Root.Origin);
    }

    public void AJumpLeavesTheFloorAndLands()
    {
        Human.ChargeJump();
        Expect.That(Human.Jump(new(extent: 1, skill: 300)).Z > 5);
        Expect.Equal(0x24u, Expect.Fails(Status.Refused, () => Human.Jump(new(1, 300))).Code);
        Run(0.5, new LevelFloor());
        Expect.That(Human.State is { IsOnGround: false, Root.Origin.Z: > 1 });
        Run(3, new LevelFloor());
        Expect.That(Human.State is { IsOnGround: true, Root.Origin.Z: 0 });
    }

    public void ItTakesKeysAndMovementsWithoutARoster()
    {
        var place = new Place { Position = new(Cell, Frame.Identity), Teleport = 7 };
        var sent = Human.Input(Input.KeyDown(MotionCommand.WalkForward), place).Single();
        Expect.Equal(place, MoveToState.Decode(sent.Body.Span, out _).Place);
        Expect.Equal(Human, Scene.Player);

        var body = new Movement { Forward = new(MotionCommand.RunForward, 2) }.Encode();
        Expect.Equal(body.Length, Human.ApplyMovement([.. body, 1, 2, 3, 4]));
        Expect.Equal(new(MotionCommand.RunForward, 2), Human.State.Cycle);
        Expect.Fails(Status.BadData, () => Human.ApplyMovement(body.AsSpan(0, 3)));
    }

    public void SettingsShowInItsState()
    {
        Human.SetEthereal(true);
        Human.SetLights(true);
        Human.SetScale(2);
        Human.SetOmega(Vector3.UnitZ);
        Human.SetSoundTable(0x2000_0001);
        Human.SetGravity(false);
        Human.SetOnGround(false);
        Expect.That(Human.State is
        {
            IsEthereal: true, LightsOn: true, Scale: 2, Omega.Z: 1, SoundTable: 0x2000_0001, Flags: ObjectFlags.Creature, IsOnGround: false,
        });
        Human.SetHidden(true);
        Human.LeaveWorld();
        Expect.That(Human.State is { IsHidden: true, IsInWorld: false });
    }

    public void AFarObjectIsNotStepped()
    {
        Scene.SetViewer(new(500, 0, 0));
        Run(0.1);
        Expect.That(!Human.State.IsActive);
        Scene.SetViewer(null);
        Run(0.1);
        Expect.That(Human.State.IsActive);
    }
}
