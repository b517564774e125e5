using System.Text.Json.Nodes;
using Acanim.Ace;
using ACE.Entity.Enum;
using ACE.Server;

namespace Checks.Tests;

internal sealed class AceTests : SceneFixture
{
    private const uint Table = Acanim.Sample.HumanTable;
    private const uint NonCombat = 0x8000_003D, SwordCombat = 0x8000_003E;
    private const uint Ready = 0x4100_0003, Dead = 0x4000_0011, RunForward = 0x4400_0007, Wave = 0x1300_0087, Slash = 0x1000_005B;

    public AceTests() => MotionTable.Use(Assets);

    public void TheSwitchKeepsEachOfAcesArgumentOrders()
    {
        MotionQueries.Start(Runner.GameFolder);
        var (own, loaded) = (MotionTable.Load(Assets, Table), new ACE.DatLoader.FileTypes.MotionTable(Table));
        var (wave, rise) = (own.GetAnimationLength(Wave), own.GetAnimationLength(NonCombat, Ready, Dead));
        Expect.That(wave > 0 && rise > 0 && rise != own.GetAnimationLength(NonCombat, Dead, Ready));
        Expect.Equal(wave / 2, MotionQueries.GetAnimationLength(Table, MotionStance.NonCombat, MotionCommand.Wave, 2));
        Expect.Equal(rise, MotionQueries.GetAnimationLength(Table, MotionStance.NonCombat, MotionCommand.Dead, MotionCommand.Ready));
        Expect.Equal(rise, loaded.GetAnimationLength(MotionStance.NonCombat, MotionCommand.Ready, MotionCommand.Dead));
    }

    public static void TheSwitchGivesAttackFramesSpeedsAndLinks()
    {
        MotionQueries.Start(Runner.GameFolder);
        var (time, (direction, cone)) = MotionTable.GetAttackFrames(Table, SwordCombat, Slash).Single();
        var frames = MotionQueries.GetAttackFrames(Table, MotionStance.SwordCombat, MotionCommand.SlashHigh);
        var read = frames.Single().attackHook.Fields;
        Expect.Equal((time, 3u, direction, cone.PartIndex), (frames[0].time, read.Type, read.Direction, read.Part));
        Expect.Items([cone.LeftX, cone.LeftY, cone.RightX, cone.RightY, cone.Radius, cone.Height], read.Cone);
        Expect.That(ReferenceEquals(frames, MotionQueries.GetAttackFrames(Table, MotionStance.SwordCombat, MotionCommand.SlashHigh)));
        Expect.Near(4, MotionQueries.GetRunSpeed(Table), 0.1);
        Expect.Equal(MotionTable.GetTurnSpeed(Table), MotionQueries.GetTurnSpeed(Table));
        Expect.That(MotionQueries.Links(Table)[(SwordCombat << 16) | 3].ContainsKey(Slash));
    }

    public void AWholeNumberIsASpeedUnlessItIsACommand()
    {
        var own = MotionTable.Load(Assets, Table);
        Expect.Equal(own.GetAnimationLength(Wave) / 2, MotionTable.GetAnimationLength(Table, NonCombat, Wave, 2));
        Expect.Equal(own.GetAnimationLength(NonCombat, Ready, Dead), MotionTable.GetAnimationLength(Table, NonCombat, Dead, 0x4100_0003));
    }

    public static void AnArchiveIsClosedWhenItIsReplaced()
    {
        // Only Linux lists a program's open files so simply.
        static bool IsOpen() => Directory.GetFiles("/proc/self/fd")
            .Any(it => Path.GetFileName(new FileInfo(it).LinkTarget) == "CLIENT_PORTAL.DAT");
        var tables = Enumerable.Range(0, 3).Select(_ =>
        {
            MotionTable.Open(Runner.GameFolder);
            return MotionTable.Get(Table);
        }).ToList();
        Expect.That(!OperatingSystem.IsLinux() || IsOpen());
        MotionTable.Close();
        Expect.That(!OperatingSystem.IsLinux() || !IsOpen());
        Expect.Throws<InvalidOperationException>(() => MotionTable.Get(Table));
        Expect.That(tables.All(table => table.Links.Count > 0));
    }

    public void ALoadedTableOutlivesItsAssets()
    {
        var table = MotionTable.Load(Assets, Table);
        Dispose();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Expect.Equal(NonCombat, table.DefaultStyle);
        Expect.That(table.Links[(SwordCombat << 16) | 3][Slash].Anims.Count > 0 && table.GetCycleLength(NonCombat, Ready) > 0);
    }

    public void AnyThreadMayAskWhileTheCacheIsReplaced()
    {
        var expected = MotionTable.GetAnimationLength(Table, SwordCombat, Slash, 1.5f);
        Parallel.For(0, 20_000, turn =>
        {
            if (turn % 1000 == 0)
            {
                MotionTable.Use(Assets);
                GC.Collect();
            }
            Expect.Equal(expected, MotionTable.GetAnimationLength(Table, SwordCombat, Slash, 1.5f));
            Expect.Equal(1, MotionTable.GetAttackFrames(Table, SwordCombat, Slash).Count);
        });
    }

    public void AWarmQueryAllocatesNothing()
    {
        var table = MotionTable.Load(Assets, Table);
        void Ask()
        {
            MotionTable.GetAnimationLength(Table, SwordCombat, Slash);
            MotionTable.GetAnimationLength(Table, NonCombat, RunForward, SwordCombat);
            MotionTable.GetAttackFrames(Table, SwordCombat, Slash);
            table.GetAnimationLength(Wave);
        }
        Ask();
        Expect.Equal(0, Expect.BytesOf(Ask));
    }

    public void TheSuiteCatchesAValueThatIsOneBitOff()
    {
        var right = MotionTable.Load(Assets, Table).GetAnimationLength(Wave);
        string? Fault(string field, JsonNode value) =>
            AceSuite.Fault(new("", "", Table, new() { ["op"] = "table_length", ["motion"] = $"0x{Wave:X}", [field] = value }));
        Expect.Equal(null, Fault("value", right));
        Expect.That(Fault("value", MathF.BitIncrement(right)) is not null);
        Expect.That(Fault("value", "NaN") is not null);
        Expect.That(Fault("throws", "EndOfStreamException") is not null);
    }
}
