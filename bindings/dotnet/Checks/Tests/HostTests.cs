using System.Numerics;
using Acanim;

namespace Checks.Tests;

internal sealed class HostTests : SceneFixture
{
    public HostTests() => Human.Start(MotionCommand.RunForward);

    public void AWallStopsIt()
    {
        Run(2, new Host { OnCollide = move => Contact.At(move.Wanted.Origin.Y > 1 ? move.Root : move.Wanted, true) });
        Expect.Near(0.9, Human.State.Root.Origin.Y, 0.1);
    }

    public void AnExceptionComesOutOfTheFrameAndLeavesTheSceneSound()
    {
        var other = Enter(HumanSpec);
        other.Start(MotionCommand.RunForward);
        Run(1);
        var (before, calls, thrown) = (other.State.Root, 0, new TimeoutException());
        var host = new Host { OnCollide = _ => ++calls > 0 ? throw thrown : default };
        var caught = Expect.Throws<TimeoutException>(() => Tick(host));
        Expect.That(ReferenceEquals(thrown, caught) && caught.StackTrace!.Contains(nameof(Host.Collide)));
        Expect.Equal((1, before), (calls, other.State.Root));
        Tick();
        Expect.That(other.State.Root.Origin.Y > before.Origin.Y);
    }

    public void ACallFromInsideACallbackIsBusy()
    {
        Action[] calls = [Human.Remove, () => _ = Human.State, () => Scene.Frame(9), () => _ = Scene.Events];
        foreach (var call in calls)
        {
            Expect.Fails(Status.Busy, () => Tick(Calling(call)));
        }
        Expect.That(Human.Exists);
    }

    public void DisposingFromInsideACallbackWaitsForTheFrame()
    {
        Enter(HumanSpec).Start(MotionCommand.RunForward);
        Expect.That(Tick(Calling(Scene.Dispose)).Ticked);
        Expect.Throws<ObjectDisposedException>(() => Tick());
    }

    public void ACollectionInsideACallbackDoesNoHarm()
    {
        Run(0.5, Calling(() => GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true)));
        Expect.That(Human.State.Root.Origin.Y > 0.5);
    }

    public void WalkingOffAnEdgeIsALaunch()
    {
        Run(1);
        var host = new Host { OnCollide = move => Contact.At(move.Wanted, false) };
        Tick(host);
        Expect.That(host.Launches is [var (key, velocity)] && key == Human.Key && velocity.Y > 1);
    }

    public void ADoorStaysEtherealWhileSomethingIsInIt()
    {
        var door = Enter(new(Sample.Door));
        door.Start(MotionCommand.On);
        Run(2);
        door.Start(MotionCommand.Off);
        Run(2, new Host { Occupied = true });
        Expect.That(door.State.IsEthereal);
        Run(1, new Host());
        Expect.That(!door.State.IsEthereal);
    }

    public void TheHostIsAskedBeforeABlockedObjectIsPut()
    {
        Human.CorrectTo(new(new Vector3(5, 0, 0)));
        var host = new Host { OnCollide = move => Contact.At(move.Root, true) };
        Run(2, host);
        Expect.That(host.Snaps.Count > 0 && host.Snaps[0].Origin.X == 5 && Human.State.Root.Origin.X == 0);
    }

    private static Host Calling(Action call) => new()
    {
        OnCollide = move =>
        {
            call();
            return Contact.At(move.Wanted, true);
        },
    };

    private sealed class Host : IHost
    {
        public Func<Move, Contact> OnCollide { get; init; } = _ => Contact.Over(0);

        public bool Occupied { get; init; }

        public List<(ObjectKey, Vector3)> Launches { get; } = [];

        public List<Frame> Snaps { get; } = [];

        public Contact Collide(in Move move) => OnCollide(move);

        public void Launch(ObjectKey key, Vector3 velocity) => Launches.Add((key, velocity));

        public bool IsOccupied(ObjectKey key) => Occupied;

        public bool AcceptsSnap(ObjectKey key, Frame root)
        {
            Snaps.Add(root);
            return false;
        }
    }
}
