using System.Collections.Concurrent;

namespace Acanim.Ace;

// The static family. Here the current motion comes before the wanted one.
public sealed partial class MotionTable
{
    private static volatile Source? s_source;

    /// <summary>Opens the portal archive that the static queries read. Call it once, at start-up.</summary>
    /// <exception cref="AcanimException">The file can't be read, or is no such archive.</exception>
    public static void Open(string path) => Use(Assets.Open(path));

    /// <summary>Has the static queries read these assets, which have to stay open, and forgets any earlier ones.</summary>
    public static void Use(Assets assets)
    {
        ArgumentNullException.ThrowIfNull(assets);
        s_source = new(assets, new());
    }

    /// <summary>The cached table of an id, in the archive that the static queries read.</summary>
    /// <exception cref="InvalidOperationException">Neither <see cref="Open"/> nor <see cref="Use"/> has been called.</exception>
    /// <exception cref="AcanimException">The table's record is damaged.</exception>
    public static MotionTable Get(uint id)
    {
        var source = s_source;
        return source is not null && source.Tables.TryGetValue(id, out var table) ? table : LoadInto(source, id);
    }

    /// <summary>The seconds from the stance's idle cycle to the end of a motion.</summary>
    /// <remarks>Write a whole speed as <c>2f</c>. A plain <c>2</c> would be taken for the other overload's motion.</remarks>
    public static float GetAnimationLength(uint id, uint stance, uint motion, float speed = 1) =>
        Get(id).Length(stance, motion, speed);

    /// <summary>The seconds from the current motion to the end of another. A change of stance goes by way of Ready.</summary>
    public static float GetAnimationLength(uint id, uint stance, uint current, uint motion, float speed = 1) =>
        Get(id).LengthFrom(stance, current, motion, speed);

    /// <summary>The seconds of one pass of exactly this stance's cycle.</summary>
    public static float GetCycleLength(uint id, uint stance, uint motion, float speed = 1) =>
        Get(id).CycleLength(stance, motion, speed);

    /// <summary>A motion's Attack hooks, each at a share of its length. The list is cached and shared: don't change it.</summary>
    public static List<(float time, AttackHook attackHook)> GetAttackFrames(uint id, uint stance, uint motion) =>
        Get(id).AttackFrames(stance, motion);

    /// <summary>The metres a second of the default stance's run, or 0.</summary>
    public static unsafe float GetRunSpeed(uint id)
    {
        float speed;
        Native.acanim_ace_run_speed(Get(id)._handle, &speed).Check();
        return speed;
    }

    /// <summary>The radians a second of the default stance's turning cycle, or 0.</summary>
    public static unsafe float GetTurnSpeed(uint id)
    {
        float speed;
        Native.acanim_ace_turn_speed(Get(id)._handle, &speed).Check();
        return speed;
    }

    /// <summary>Whether an animation of the link from Ready to a motion has a DefaultScript hook.</summary>
    public static unsafe bool HasDefaultScript(uint id, uint motion, uint style)
    {
        bool found;
        Native.acanim_ace_has_default_script(Get(id)._handle, style, motion, &found).Check();
        return found;
    }

    private static MotionTable LoadInto(Source? source, uint id) => source is null
        ? throw new InvalidOperationException("Call MotionTable.Open or MotionTable.Use before any static query.")
        : source.Tables.GetOrAdd(id, Load(source.Assets, id));

    private sealed record Source(Assets Assets, ConcurrentDictionary<uint, MotionTable> Tables);
}
