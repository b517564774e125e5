using Acanim;

namespace Checks.Tests;

internal sealed class SavingTests : SceneFixture
{
    public SavingTests()
    {
        Human.Start(MotionCommand.RunForward);
        Scene.Roster.Describe(7, new() { Setup = Sample.Windmill, Position = new(Cell, Frame.Identity) });
        Run(0.5);
    }

    public void WhatFollowsARewindIsTheSameAgain()
    {
        using var checkpoint = Scene.TakeCheckpoint();
        Run(0.5);
        Scene.TakeCheckpoint(checkpoint);
        var (events, poses) = (Run(1), Draw().Transforms.ToArray());
        Scene.Roster.Delete(7, 0);
        var late = Enter(HumanSpec);
        Scene.Rewind(checkpoint);
        Expect.That(events.Count > 0 && !late.Exists && Scene.Roster.Find(7) is not null);
        Expect.Items([.. events], Run(1));
        Expect.Items(poses, Draw().Transforms.ToArray());
    }

    public void ASaveGoesOnAsTheSceneDoes()
    {
        var bytes = Scene.Save();
        Expect.Items(bytes, Scene.Save());
        using var loaded = Scene.Load(Assets, bytes);
        Expect.Equal(Scene.Roster.Find(7), loaded.Roster.Find(7));
        Tick();
        loaded.Frame(Scene.State.Now);
        Expect.Equal(Human.State, loaded[Human.Key].State);
        Expect.Fails(Status.BadData, () => Scene.Load(Assets, bytes.AsSpan(0, bytes.Length / 2)));
    }
}
