// All that ACE.Server needs for its length queries. docs/server.md says where it goes.
using ACE.Entity.Enum;
using DatTable = ACE.DatLoader.FileTypes.MotionTable;
using Queries = Acanim.Ace.MotionTable;

namespace ACE.Server;

internal static class Lengths
{
    public static float GetAnimationLength(uint id, MotionStance stance, MotionCommand motion, float speed = 1) =>
        Queries.GetAnimationLength(id, (uint)stance, (uint)motion, speed);

    public static float GetAnimationLength(uint id, MotionStance stance, MotionCommand current, MotionCommand motion, float speed = 1) =>
        Queries.GetAnimationLength(id, (uint)stance, (uint)current, (uint)motion, speed);

    public static float GetAnimationLength(this DatTable table, MotionCommand motion) =>
        Queries.Get(table.Id).GetAnimationLength((uint)motion);

    public static float GetAnimationLength(this DatTable table, MotionStance stance, MotionCommand motion, MotionCommand? current = null) =>
        Queries.Get(table.Id).GetAnimationLength((uint)stance, (uint)motion, (uint?)current);
}
