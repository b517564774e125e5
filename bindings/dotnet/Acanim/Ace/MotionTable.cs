using System.Collections.Concurrent;

namespace Acanim.Ace;

/// <summary>
/// The ACE server's questions to a motion table, with its names and argument orders, answered bit for bit as it
/// answers them. Any number of threads may ask. Stances and motions are numbers, so that ACE keeps its own enums.
/// </summary>
/// <remarks>
/// These aren't playback's numbers: <see cref="Assets.TimeMotion"/> says what a client really plays. As in ACE, a table
/// or a motion that is missing takes no time, and a speed of 0 gives an infinity or NaN. A query that needs a damaged
/// record throws an <see cref="AcanimException"/>.
/// </remarks>
public sealed unsafe partial class MotionTable
{
    // Only the collector frees the handle. So no thread can do that during a query, and the quick
    // ones need only keep the table alive while they use its address.
    private readonly AceTableHandle _handle;
    private readonly nint _address;
    private readonly ConcurrentDictionary<ulong, List<(float, AttackHook)>> _attackFrames = new();
    private Dictionary<uint, Dictionary<uint, MotionData>>? _links;

    private MotionTable(uint id, AceTableHandle handle)
    {
        uint stance;
        Native.acanim_ace_default_stance(handle, &stance).Check();
        (Id, DefaultStyle, _handle, _address) = (id, stance, handle, handle.DangerousGetHandle());
    }

    /// <summary>Its id.</summary>
    public uint Id { get; }

    /// <summary>The stance that stands for one that is left out.</summary>
    public uint DefaultStyle { get; }

    /// <summary>Its links: by stance and current motion in one word, and then by motion. They are shared: don't change them.</summary>
    public Dictionary<uint, Dictionary<uint, MotionData>> Links => LazyInitializer.EnsureInitialized(ref _links, ReadLinks);

    /// <summary>Loads a table of any archive. One that the archive lacks is empty. It needn't be disposed of.</summary>
    /// <exception cref="AcanimException">The table's record is damaged.</exception>
    public static MotionTable Load(Assets assets, uint id)
    {
        ArgumentNullException.ThrowIfNull(assets);
        Native.acanim_ace_load(assets.Handle, id, out var made).Check();
        return new(id, assets.ShareLoader(made));
    }

    /// <summary>The seconds from the default stance's idle cycle to the end of a motion.</summary>
    public float GetAnimationLength(uint motion) => GetAnimationLength(DefaultStyle, motion);

    /// <summary>The seconds from the current motion, or else the stance's idle cycle, to the end of a motion.</summary>
    public float GetAnimationLength(uint stance, uint motion, uint? current = null) =>
        GetAnimationLength(stance, motion, current ?? Idle(stance));

    /// <summary>The seconds from the current motion, which comes last here, to the end of a motion.</summary>
    public float GetAnimationLength(uint stance, uint motion, uint current)
    {
        float seconds;
        return Finish(Native.acanim_ace_link_length(_address, stance, current, motion, &seconds), seconds);
    }

    /// <summary>The seconds of one pass of exactly this stance's cycle.</summary>
    public float GetCycleLength(uint stance, uint motion) => CycleLength(stance, motion, 1);

    /// <summary>The same as the longer overload, from the default stance's idle cycle.</summary>
    public Position GetAnimationFinalPositionFromStart(Position p, float scale, uint motion) =>
        GetAnimationFinalPositionFromStart(p, scale, Idle(DefaultStyle), DefaultStyle, motion);

    /// <summary>Moves <paramref name="p"/> itself by a link's root motion, and returns it.</summary>
    /// <remarks>Only clips from 0 to -1 count. Without any, the result is a new position at the origin of cell 0.</remarks>
    public Position GetAnimationFinalPositionFromStart(Position p, float scale, uint current, uint stance, uint motion)
    {
        ArgumentNullException.ThrowIfNull(p);
        var frame = new Frame(p.Pos, p.Rotation);
        bool moved;
        Native.acanim_ace_final_position(_handle, &frame, scale, stance, current, motion, &moved).Check();
        (p.Pos, p.Rotation) = (frame.Origin, frame.Rotation);
        return moved ? p : new();
    }

    private static (float, AttackHook) ToAttackFrame(TimedHook timed)
    {
        var hook = timed.Hook;
        var cone = new AttackCone(hook.Part, hook.Left.X, hook.Left.Y, hook.Right.X, hook.Right.Y, hook.Radius, hook.Height);
        return ((float)timed.Time, new(hook.Direction, cone));
    }

    private uint Idle(uint stance)
    {
        uint motion;
        return Finish(Native.acanim_ace_idle(_address, stance, &motion), motion);
    }

    private float Length(uint stance, uint motion, float speed)
    {
        float seconds;
        return Finish(Native.acanim_ace_length(_address, stance, motion, speed, &seconds), seconds);
    }

    private float LengthFrom(uint stance, uint current, uint motion, float speed)
    {
        float seconds;
        return Finish(Native.acanim_ace_length_from(_address, stance, current, motion, speed, &seconds), seconds);
    }

    /// <summary>Ends a call that used the table's address.</summary>
    private T Finish<T>(Status status, T answer)
    {
        GC.KeepAlive(this);
        status.Check();
        return answer;
    }

    private float CycleLength(uint stance, uint motion, float speed)
    {
        float seconds;
        Native.acanim_ace_cycle_length(_handle, stance, motion, speed, &seconds).Check();
        return seconds;
    }

    private List<(float, AttackHook)> AttackFrames(uint stance, uint motion) =>
        _attackFrames.GetOrAdd(((ulong)stance << 32) | motion, static (key, table) => table.ReadAttackFrames((uint)(key >> 32), (uint)key), this);

    private List<(float, AttackHook)> ReadAttackFrames(uint stance, uint motion) => Calls
        .List<TimedHook>((items, room, count) => Native.acanim_ace_attack_frames(_handle, stance, motion, items, room, count))
        .Select(ToAttackFrame)
        .ToList();

    private Dictionary<uint, Dictionary<uint, MotionData>> ReadLinks()
    {
        var clips = Calls.List<AnimData>((items, room, count) => Native.acanim_ace_link_clips(_handle, items, room, count));
        Dictionary<uint, Dictionary<uint, MotionData>> groups = [];
        Dictionary<uint, MotionData> group = [];
        var taken = 0;
        foreach (var row in Calls.List<RawAceLink>((items, room, count) => Native.acanim_ace_links(_handle, items, room, count)))
        {
            if (row.IsGroup)
            {
                groups[row.Key] = group = [];
                continue;
            }
            group[row.Key] = new(clips.AsSpan(taken, (int)row.ClipCount).ToArray(), row.Velocity, row.Omega);
            taken += (int)row.ClipCount;
        }
        return groups;
    }
}
