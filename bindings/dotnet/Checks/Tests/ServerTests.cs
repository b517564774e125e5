using System.Numerics;
using Acanim;
using Acanim.Server;

namespace Checks.Tests;

internal sealed class ServerTests : SceneFixture
{
    private const ushort Block = 0xA9B4;

    public void ABodyMovesAndReportsAsAnObjectInASceneDoes()
    {
        using var body = Runner();
        Human.Press(MotionCommand.RunForward);
        var hooks = Run(2, new LevelFloor()).Select(it => it.AsHook).OfType<Hook>().ToArray();
        var own = Step(body, 0, 2).Select(it => it.AsHook).OfType<Hook>();
        Expect.That(hooks.Length > 0);
        Expect.Items(hooks, own);
        Expect.Equal(Human.State.Root, body.State.Common.Root);
    }

    public void ALongGapIsSeveralStepsAndTheBodyIsReadableInEach()
    {
        using var body = Runner();
        List<double> quanta = [];
        while (body.Begin(0.5, out var step))
        {
            Expect.That(body.Begin(0.5, out var again) && again == step && body.State.Common.Root == step.Root);
            quanta.Add(Math.Round(step.Quantum, 6));
            body.End(Contact.At(step.Wanted, true));
        }
        Expect.Items([0.2, 0.2, 0.1], quanta);
        Expect.That(!body.Begin(0.51, out _));
        Expect.Fails(Status.Refused, () => body.End(Contact.Over(0)));
        Expect.Fails(Status.InvalidArgument, () => body.Begin(double.NaN, out _));
    }

    public void AStepThatWasLeftOpenIsFollowedByTheRestOfTheTime()
    {
        using var body = Runner();
        body.Begin(0.1, out _);
        var stepped = 0.0;
        while (body.Begin(0.25, out var step))
        {
            stepped += step.Quantum;
            body.End(Contact.Over(0));
        }
        Expect.Near(0.25, stepped);
    }

    public void AHookKeepsItsRootUntilItIsTaken()
    {
        using ServerBody prompt = Runner(), late = Runner();
        var roots = Step(prompt, 0, 2).Where(it => it.AsHook is not null).Select(it => it.Root).ToArray();
        var events = Step(late, 0, 2, takesEvents: false).Concat(Step(late, 2, 1.0 / 30));
        Expect.That(roots.Distinct().Count() > 1);
        Expect.Items(roots, events.Where(it => it.AsHook is not null).Select(it => it.Root).Take(roots.Length));
    }

    public void ATargetStandsOnlyForItsOwnId()
    {
        using var body = Standing();
        body.SetTarget(7, new() { Origin = new(0, 30, 0) });
        body.StartErrand(Errand.MoveTo(8));
        Expect.That(Step(body, 0, 1).Any(it => it.AsErrandEnded?.End == ErrandEnd.NoTarget));
        body.StartErrand(Errand.MoveTo(7));
        body.SetTarget(8, new() { Origin = new(0, -30, 0) });
        Step(body, 1, 2);
        Expect.That(body.State.Common is { Target: 7, Root.Origin.Y: > 1 });
    }

    public void APortalOrAClientsPlaceInTheMiddleOfAStepCounts()
    {
        using var body = Runner();
        body.Begin(0.1, out var step);
        body.Teleport(new(new Vector3(70, 0, 0)));
        body.End(Contact.At(step.Wanted, true));
        Expect.Equal(new(70, 0, 0), body.State.Common.Root.Origin);
        body.Begin(0.2, out step);
        body.SetRoot(new(new Vector3(71, 0, 0)));
        body.End(Contact.At(step.Wanted, true));
        Expect.Equal(new(71, 0, 0), body.State.Common.Root.Origin);
    }

    public void AShiftOrABadTimeInTheMiddleOfAStepIsRefused()
    {
        using var body = Runner();
        body.Begin(0.1, out var step);
        Expect.Fails(Status.Refused, () => body.Shift(new(-192, 0, 0)));
        Expect.Fails(Status.InvalidArgument, () => body.Begin(double.NaN, out _));
        body.End(Contact.At(step.Wanted, true));
        body.Shift(new(-192, 0, 0));
        Expect.That(body.State.Common is { Root.Origin.X: -192, Velocity.X: 0 });
    }

    public void WhenNoEventIsLeftNothingOfTheLastOneIs()
    {
        using var body = Runner();
        for (var now = 0.1; now < 2; now += 0.1)
        {
            while (body.Begin(now, out var step))
            {
                body.End(Contact.At(step.Wanted, true));
            }
        }
        Happening happening;
        while (body.NextEvent(out happening))
        {
        }
        Expect.That(happening is { Kind: HappeningKind.None, Id: 0, Root.Origin.Y: 0 });
    }

    public void EachBodyMayBeSteppedOnAnyThread()
    {
        var bodies = Enumerable.Range(0, 16).Select(_ => Runner()).ToList();
        for (var frame = 0; frame < 30; frame++)
        {
            Parallel.ForEach(bodies, body => Step(body, frame / 10.0, 0.1));
        }
        Expect.That(bodies.Select(body => body.State.Common.Root.Origin.Y).Distinct().ToList() is [> 5]);
        bodies.ForEach(body => body.Dispose());
    }

    public void AClientsKeysAndJumpAreFollowedAndAnnounced()
    {
        using var body = Standing();
        body.SetRunRate(2);
        var report = body.Receive(Sent(Input.RunKey(true), Input.KeyDown(MotionCommand.WalkForward)));
        Expect.That(report is { Kind: ReportKind.Keys, OnGround: true, Place.Position.Cell: Cell });
        Expect.That(body.State is { HoldKey: HoldKey.Run, Forward.Motion: MotionCommand.WalkForward, Common.Cycle.Speed: 2 });
        var message = body.Announce(Announcement.Keys, Block);
        Expect.Equal(new(MotionCommand.RunForward, 2), Movement.Decode(message.AsSpan(16), out _, out _).Forward);
        Expect.That(body.Stamps is { Movement: 1, Control: 0 });

        var jump = Sent(Input.Jump(new(1, 300)));
        Expect.That(body.MayJump() && !body.MayJump(load: 2));
        Expect.That(body.Receive(jump) is { Kind: ReportKind.Jump, Extent: 1 } && body.State.Flight.Z > 5 && !body.MayJump());
        Expect.Equal(0x24u, Expect.Fails(Status.Refused, () => body.Receive(jump)).Code);
        Expect.Fails(Status.BadData, () => body.Receive(jump.AsSpan(0, 20)));
        Expect.Equal(ReportKind.Other, body.Receive([1, 2, 3, 4]).Kind);
    }

    public void AnErrandIsBlockedOrLosesItsTarget()
    {
        using ServerBody body = Standing(), prey = Standing();
        prey.SetRoot(new(new Vector3(0, 30, 0)));
        body.SetTarget(7, prey.AsTarget());
        body.StartErrand(Errand.MoveTo(7));
        Step(body, 0, 4, step => Contact.At(step.Root, true));
        Expect.That(body.State is { FailedSteps: > 30, Common.Target: 7 });
        prey.LeaveWorld();
        body.SetTarget(7, prey.AsTarget());
        Expect.That(Step(body, 4, 1).Any(it => it.AsErrandEnded?.End == ErrandEnd.TargetLost));
    }

    public void AThrownBodyBouncesOffWhatItHits()
    {
        using var body = Standing();
        body.SetRoot(new(new Vector3(0, 0, 5)), onGround: false);
        body.SetVelocity(new(10, 0, 0));
        body.Begin(0.1, out var step);
        Expect.Near(1, step.Wanted.Origin.X, 0.01);
        Expect.Fails(Status.InvalidArgument, () => body.End(Contact.Over(0), new() { Hit = new(float.NaN) }));
        body.End(Contact.At(step.Root, false), new() { Hit = -Vector3.UnitX });
        Expect.That(body.State.Flight.X < 0);
    }

    public void ADoorStaysEtherealWhileItIsOccupied()
    {
        using var door = new ServerBody(Assets, new(Sample.Door));
        door.EnterWorld(Frame.Identity);
        door.ApplyMovement(new Movement { Forward = new(MotionCommand.On) }.Encode(), Block);
        Step(door, 0, 2);
        door.SetOccupied(true);
        door.Press(MotionCommand.Off);
        Step(door, 2, 2);
        Expect.That(door.State.Common.IsEthereal);
        door.SetOccupied(false);
        Step(door, 4, 0.1);
        Expect.That(!door.State.Common.IsEthereal);
    }

    public void SettingsShowInItsState()
    {
        using var body = Runner();
        body.SetScale(2);
        body.SetState(StateFlags.Ethereal | StateFlags.Gravity);
        body.SetTarget(7, new() { Origin = Vector3.UnitX });
        body.StickTo(7);
        Expect.That(body.State.Common is { Scale: 2, IsEthereal: true, IsStuck: true });
        body.Unstick();
        body.StopAll();
        Expect.That(body.State.Common is { IsStuck: false, Cycle.Motion: MotionCommand.Ready } && body.Jump(new(1, 300)).Z > 5);
        body.SetTable(0);
        Expect.That(!body.TryPress(MotionCommand.Wave));
    }

    public void EventsThatNobodyTakesEndInAProblem()
    {
        using var body = Standing();
        for (var press = 0; press < 3000; press++)
        {
            body.StartErrand(Errand.MoveTo(7));
        }
        var events = Step(body, 0, 0.1);
        Expect.That(events.Count < 1100 && events[^1].AsRefusal?.Status == Status.Limit);
    }

    public void ADisposedBodyRefusesEveryCall()
    {
        var body = Runner();
        Step(body, 0, 0.1);
        body.Dispose();
        Action[] calls = [() => body.Begin(0.1, out _), () => body.NextEvent(out _), () => _ = body.State, body.StopAll];
        Array.ForEach(calls, call => Expect.Throws<ObjectDisposedException>(call));
    }

    public void ASteadyStepAllocatesNothing()
    {
        using var body = Runner();
        var (now, footsteps) = (0.0, 0);
        void Steps()
        {
            for (var frame = 0; frame < 90; frame++)
            {
                now += 1.0 / 30;
                while (body.Begin(now, out _))
                {
                    body.End(Contact.Over(0));
                }
                while (body.NextEvent(out var happened))
                {
                    footsteps += happened is { AsHook.AsSoundType: not null } ? 1 : 0;
                }
            }
        }
        Steps();
        Expect.Equal(0, Expect.BytesOf(Steps));
        Expect.That(footsteps > 0);
    }

    private static List<Happening> Step(
        ServerBody body, double now, double seconds, Func<BodyStep, Contact>? collide = null, bool takesEvents = true)
    {
        List<Happening> events = [];
        for (var frame = 0; frame < Math.Round(seconds * 30); frame++)
        {
            now += 1.0 / 30;
            while (body.Begin(now, out var step))
            {
                body.End(collide?.Invoke(step) ?? Contact.Over(0));
            }
            while (takesEvents && body.NextEvent(out var happened))
            {
                events.Add(happened);
            }
        }
        return events;
    }

    /// <summary>The whole message that a client sends for the last of these inputs.</summary>
    private byte[] Sent(params Input[] inputs)
    {
        var place = new Place { Position = new(Cell, Frame.Identity) };
        var sent = inputs.SelectMany(input => Human.Input(input, place)).Last().AsSend!.Value;
        return [.. new[] { 0xF7B1u, 1u, sent.MessageType }.SelectMany(BitConverter.GetBytes), .. sent.Body.ToArray()];
    }

    private ServerBody Standing()
    {
        var body = new ServerBody(Assets, HumanSpec with { Id = 1 });
        body.EnterWorld(Frame.Identity);
        return body;
    }

    private ServerBody Runner()
    {
        var body = Standing();
        body.Press(MotionCommand.RunForward);
        return body;
    }
}
