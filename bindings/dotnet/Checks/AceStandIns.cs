// Just enough of ACE's types for AceSwitch.cs to compile.

namespace ACE.Entity.Enum
{
    internal enum MotionStance : uint
    {
        NonCombat = 0x8000_003D,
        SwordCombat = 0x8000_003E,
    }

    internal enum MotionCommand : uint
    {
        Ready = 0x4100_0003,
        Dead = 0x4000_0011,
        Wave = 0x1300_0087,
    }
}

namespace ACE.DatLoader.FileTypes
{
    internal sealed record MotionTable(uint Id);
}
