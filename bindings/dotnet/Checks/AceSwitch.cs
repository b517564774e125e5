// All that ACE.Server needs for its queries. docs/server.md says where it goes.
using System.Runtime.CompilerServices;
using ACE.DatLoader.Entity.AnimationHooks;
using ACE.Entity.Enum;
using DatTable = ACE.DatLoader.FileTypes.MotionTable;
using Queries = Acanim.Ace.MotionTable;

namespace ACE.Server;

internal static class MotionQueries
{
    private static readonly ConditionalWeakTable<object, List<(float, AttackHook)>> AttackFrames = [];

    public static void Start(string datFolder)
    {
        Queries.Open(datFolder);
        DatTable.LinkLength = (id, stance, motion, current) =>
            Queries.Get(id).GetAnimationLength((uint)stance, (uint)motion, (uint)current);
    }

    public static float GetAnimationLength(uint id, MotionStance stance, MotionCommand motion, float speed = 1) =>
        Queries.GetAnimationLength(id, (uint)stance, (uint)motion, speed);

    public static float GetAnimationLength(uint id, MotionStance stance, MotionCommand current, MotionCommand motion, float speed = 1) =>
        Queries.GetAnimationLength(id, (uint)stance, (uint)current, (uint)motion, speed);

    public static float GetRunSpeed(uint id) => Queries.GetRunSpeed(id);

    public static float GetTurnSpeed(uint id) => Queries.GetTurnSpeed(id);

    public static Dictionary<uint, Dictionary<uint, Acanim.Ace.MotionData>> Links(uint id) => Queries.Get(id).Links;

    public static List<(float time, AttackHook attackHook)> GetAttackFrames(uint id, MotionStance stance, MotionCommand motion) =>
        AttackFrames.GetValue(
            Queries.GetAttackFrames(id, (uint)stance, (uint)motion),
            frames => ((List<(float, Acanim.Ace.AttackHook)>)frames).ConvertAll(it => (it.Item1, ToAce(it.Item2))));

    // ACE's hooks can only be read from bytes.
    private static AttackHook ToAce(Acanim.Ace.AttackHook own)
    {
        using var bytes = new BinaryReader(new MemoryStream(own.ToBytes()));
        var hook = new AttackHook();
        hook.Unpack(bytes);
        return hook;
    }
}
