using System.Collections.Concurrent;

namespace Acanim.Ace;

// The static family. Here the current motion comes before the wanted one.
public sealed partial class MotionTable
{
    /// <summary>Every command has a bit in its top byte, and no speed is this high.</summary>
    private const int LeastCommand = 0x0100_0000;

    private static volatile Source? s_source;

    /// <summary>Opens the portal archive that the static queries read, and closes any that was opened before.</summary>
    /// <exception cref="AcanimException">The file can't be read, or is no such archive.</exception>
    public static void Open(string path) => Replace(new(Assets.Open(path), IsOwned: true));

    /// <summary>Has the static queries read these assets, which have to stay open, and forgets any earlier ones.</summary>
    public static void Use(Assets assets)
    {
        ArgumentNullException.ThrowIfNull(assets);
        Replace(new(assets, IsOwned: false));
    }

    /// <summary>Closes the file that <see cref="Open"/> opened. Tables that you hold go on working.</summary>
    public static void Close() => Replace(null);

    /// <summary>The cached table of an id, in the archive that the static queries read.</summary>
    /// <exception cref="InvalidOperationException">Neither <see cref="Open"/> nor <see cref="Use"/> has been called.</exception>
    /// <exception cref="AcanimException">The table's record is damaged.</exception>
    public static MotionTable Get(uint id)
    {
        var source = s_source;
        return source?.Recent[id % Source.RecentCount] is { } table && table.Id == id ? table : LoadInto(source, id);
    }

    /// <summary>The seconds from the stance's idle cycle to the end of a motion.</summary>
    public static float GetAnimationLength(uint id, uint stance, uint motion, float speed = 1) =>
        Get(id).Length(stance, motion, speed);

    /// <summary>The same at a whole speed, such as 2, which C# would otherwise pass to the next overload as its motion.</summary>
    /// <remarks>A command that is written as a plain number also comes here, and is passed on to that overload.</remarks>
    public static float GetAnimationLength(uint id, uint stance, uint motion, int speed) =>
        speed < LeastCommand ? Get(id).Length(stance, motion, speed) : Get(id).LengthFrom(stance, motion, (uint)speed, 1);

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

    private static void Replace(Source? source)
    {
        if (Interlocked.Exchange(ref s_source, source) is { IsOwned: true } old)
        {
            old.Assets.Dispose();
        }
    }

    private static MotionTable LoadInto(Source? source, uint id)
    {
        if (source is null)
        {
            throw new InvalidOperationException("Call MotionTable.Open or MotionTable.Use before any static query.");
        }
        try
        {
            var table = source.Tables.GetOrAdd(id, static (key, assets) => Load(assets, key), source.Assets);
            return source.Recent[id % Source.RecentCount] = table;
        }
        catch (ObjectDisposedException) when (!ReferenceEquals(source, s_source))
        {
            // Another thread has opened a new archive meanwhile.
            return Get(id);
        }
    }

    private sealed record Source(Assets Assets, bool IsOwned)
    {
        /// <summary>More than the game has tables, which are numbered in a row.</summary>
        public const uint RecentCount = 1024;

        public ConcurrentDictionary<uint, MotionTable> Tables { get; } = new();

        /// <summary>The same tables by their ids' low bits. That is faster than the dictionary.</summary>
        public MotionTable?[] Recent { get; } = new MotionTable?[RecentCount];
    }
}
