using System.Runtime.CompilerServices;
using Acanim;

namespace Checks.Tests;

internal sealed class MisuseTests : SceneFixture
{
    public void AnotherScenesKeyOrCheckpointIsRefused()
    {
        using var other = new Scene(Assets);
        var door = other.Create(new(Sample.Door));
        using var checkpoint = other.TakeCheckpoint();
        Expect.Equal(Human.Key.Slot, door.Key.Slot);
        Expect.Fails(Status.NoSuchObject, Scene[door.Key].Remove);
        Expect.Fails(Status.NoSuchObject, other[Human.Key].Remove);
        Expect.Fails(Status.InvalidArgument, () => Scene.Rewind(checkpoint));
        Expect.That(door.Exists && Human.State.Setup == Sample.Human);
    }

    public void AGroundThatIsNoNumberIsAProblemAndMovesNothing()
    {
        Human.Start(MotionCommand.RunForward);
        foreach (var onGround in new[] { true, false })
        {
            Human.SetOnGround(onGround);
            Expect.That(Tick(new LevelFloor(float.NaN)).Problems is [{ AsRefusal.Status: Status.InvalidArgument }]);
            Expect.That(Human.State.Root == Frame.Identity && Human.State.IsOnGround == onGround);
        }
    }

    public void ADisposedSceneHasNoEvents()
    {
        Run(0.1);
        Scene.Dispose();
        Expect.Throws<ObjectDisposedException>(() => _ = Scene.Events);
    }

    public void CheckpointsThatAreNotDisposedOfGetCollected()
    {
        for (var count = 0; count < 1000; count++)
        {
            Enter(HumanSpec);
        }
        GC.Collect();
        var first = Abandon();
        // These few managed bytes would never start a collection by themselves.
        Expect.That(Enumerable.Range(0, 100).Any(_ => Abandon() is not null && !first.IsAlive));
    }

    public void CheckpointsThatAreDisposedOfStartNoCollection()
    {
        for (var count = 0; count < 1000; count++)
        {
            Enter(HumanSpec);
        }
        Scene.TakeCheckpoint().Dispose();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Scene.TakeCheckpoint().Dispose();
        var before = GC.CollectionCount(2);
        for (var count = 0; count < 100; count++)
        {
            Scene.TakeCheckpoint().Dispose();
        }
        Expect.Equal(before, GC.CollectionCount(2));
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private WeakReference Abandon() => new(Scene.TakeCheckpoint());
}
