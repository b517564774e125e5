using Acanim;

namespace Checks.Tests;

internal sealed class AssetsTests : SceneFixture
{
    public static void TheNativeLibraryIsThePackagesOwn()
    {
        Expect.Equal(typeof(Assets).Assembly.GetName().Version!.ToString(3), Library.Version.Split('-')[0]);
        Expect.That(Library.AbiVersion >= 1);
    }

    public static void AFileThatCannotBeOpenedIsNamed()
    {
        Expect.That(Expect.Fails(Status.Io, () => Assets.Open("nö such.dat")).Message.Contains("nö such.dat"));
        Expect.Fails(Status.BadData, () => Assets.FromBytes("not an archive"u8));
        Expect.Throws<ArgumentException>(() => Assets.Open("a\0b"));
        Expect.Throws<ArgumentNullException>(() => Assets.Open(null!));
    }

    public static void AFolderStandsForItsPortalArchive()
    {
        using var assets = Assets.Open(Runner.GameFolder);
        Expect.That(assets.Contains(Sample.Human));
        Expect.That(Expect.Fails(Status.Io, () => Assets.Open(AppContext.BaseDirectory)).Message.Contains("client_portal.dat"));
    }

    public static void CommandsHaveTheClientsNames()
    {
        Expect.Equal("2HandedSwordCombat", MotionCommand.TwoHandedSwordCombat.Name());
        Expect.Equal("0x12345678", ((MotionCommand)0x1234_5678).Name());
        Expect.Equal(MotionCommand.RunForward, Motions.Parse("runforward"));
        Expect.That(!Motions.TryParse("Moonwalk", out _));
    }

    public static void PlacesGoToRootsAndBack()
    {
        var position = new Position(Cell, new(new(3, 4, 5), heading: 90));
        var root = position.ToRoot(anchor: 0xA8B4);
        Expect.Equal(new(195, 4, 5), root.Origin);
        Expect.Near(90, root.Heading);
        Expect.Near(1, root.ToMatrix().M21);
        Expect.Equal(position, Position.FromRoot(0xA8B4, root));
    }

    public void RecordsAreFoundLoadedAndReleased()
    {
        Expect.That(Assets.Contains(Sample.Door) && !Assets.Contains(0x0200_0999));
        Assets.Preload(Sample.Windmill);
        Expect.That(Assets.ReleaseUnused() > 0);
        Expect.Fails(Status.NotFound, () => Assets.Preload(0x0200_0999));
        Expect.That(Assets.ListTable(Sample.DoorTable).Contains(
            new() { Kind = EntryKind.Link, Stance = MotionCommand.NonCombat, From = MotionCommand.Off, Motion = MotionCommand.On }));
    }

    public void TimingSaysWhatPlays()
    {
        var opening = Assets.TimeMotion(new(Sample.DoorTable, Cycle: MotionCommand.Off), MotionCommand.On, speed: 2);
        Expect.Near(0.5, opening.Seconds);
        Expect.That(opening.Hooks.Any(timed => timed.Hook is { Kind: HookKind.Ethereal, Flag: true }));
        Expect.Items([60f, 0f], opening.Clips.Select(clip => clip.Framerate));

        var walking = new Settled(Sample.HumanTable, Cycle: MotionCommand.WalkForward);
        var walk = Assets.TimeCycle(walking);
        Expect.Near(1.4, walk.Velocity.Y * walk.Seconds);
        Expect.Equal(Stall.None, Assets.TimeStop(walking).Stall);
        Expect.Fails(Status.NotFound, () => Assets.TimeMotion(walking, MotionCommand.Bite));
    }

    public void AScenePlaysOnAfterItsAssetsAreDisposedOf()
    {
        Assets.Dispose();
        Expect.Throws<ObjectDisposedException>(() => Assets.Contains(Sample.Door));
        Expect.Equal(5, Enter(new(Sample.Door)).ListParts().Length);
    }
}
