// Just enough of ACE's types for AceSwitch.cs to compile, and some that have the same names as the package's.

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
        RunForward = 0x4400_0007,
        SlashHigh = 0x1000_005B,
        Wave = 0x1300_0087,
    }

    internal enum HoldKey
    {
        Run = 2,
    }
}

namespace ACE.Entity
{
    internal sealed record Frame(float Y);

    internal sealed record Position(Frame Frame);
}

namespace ACE.DatLoader.FileTypes
{
    using ACE.Entity.Enum;

    internal sealed record MotionTable(uint Id)
    {
        public static Func<uint, MotionStance, MotionCommand, MotionCommand, float>? LinkLength { get; set; }

        public float GetAnimationLength(MotionStance stance, MotionCommand motion, MotionCommand currentMotion)
        {
            if (LinkLength != null) { return LinkLength(Id, stance, motion, currentMotion); }
            throw new InvalidOperationException("ACE's own code would answer here.");
        }
    }
}

namespace ACE.DatLoader.Entity.AnimationHooks
{
    internal sealed class AttackHook
    {
        public (uint Type, int Direction, uint Part, float[] Cone) Fields { get; private set; }

        public void Unpack(BinaryReader reader) =>
            Fields = (reader.ReadUInt32(), reader.ReadInt32(), reader.ReadUInt32(), [.. Enumerable.Range(0, 6).Select(_ => reader.ReadSingle())]);
    }
}
