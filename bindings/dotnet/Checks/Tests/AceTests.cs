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
        var (own, loaded) = (MotionTable.Load(Assets, Table), new ACE.DatLoader.FileTypes.MotionTable(Table));
        var (wave, rise) = (own.GetAnimationLength(Wave), own.GetAnimationLength(NonCombat, Ready, Dead));
        Expect.That(wave > 0 && rise > 0 && rise != own.GetAnimationLength(NonCombat, Dead, Ready));
        Expect.Equal(wave / 2, Lengths.GetAnimationLength(Table, MotionStance.NonCombat, MotionCommand.Wave, 2));
        Expect.Equal(rise, Lengths.GetAnimationLength(Table, MotionStance.NonCombat, MotionCommand.Dead, MotionCommand.Ready));
        Expect.Equal(wave, loaded.GetAnimationLength(MotionCommand.Wave));
        Expect.Equal(wave, loaded.GetAnimationLength(MotionStance.NonCombat, MotionCommand.Wave));
        Expect.Equal(rise, loaded.GetAnimationLength(MotionStance.NonCombat, MotionCommand.Ready, MotionCommand.Dead));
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
