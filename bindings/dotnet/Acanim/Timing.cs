using System.Numerics;

namespace Acanim;

/// <summary>Where a timing query starts: an object that is looping in a cycle.</summary>
/// <param name="Table">Its motion table.</param>
/// <param name="Stance">Its stance.</param>
/// <param name="Cycle">Its cycle.</param>
/// <param name="Speed">That cycle's speed.</param>
/// <param name="Reading">Which recovery of the client to follow.</param>
public readonly record struct Settled(
    uint Table,
    MotionCommand Stance = MotionCommand.NonCombat,
    MotionCommand Cycle = MotionCommand.Ready,
    float Speed = 1,
    Reading Reading = Reading.Inset)
{
    internal RawSettled ToRaw() => new() { Table = Table, Stance = Stance, Cycle = new(Cycle, Speed), Reading = Reading };
}

/// <summary>What a client really plays, and for how long.</summary>
public sealed class Timing
{
    private readonly RawTimingSummary _summary;

    private Timing(RawTimingSummary summary, TimedHook[] hooks, AnimData[] clips) =>
        (_summary, Hooks, Clips) = (summary, hooks, clips);

    /// <summary>The time until the motion is done, or of one pass of a cycle. It is infinite for a stall.</summary>
    public double Seconds => _summary.Seconds;

    /// <summary>Why it never ends, if it doesn't.</summary>
    public Stall Stall => _summary.Stall;

    /// <summary>Where a motion takes a root that started at the identity.</summary>
    public Frame Displacement => _summary.Displacement;

    /// <summary>A cycle's mean velocity, in the object's own axes.</summary>
    public Vector3 Velocity => _summary.Velocity;

    /// <summary>A cycle's mean turning.</summary>
    public Vector3 Omega => _summary.Omega;

    /// <summary>Its hooks, in order.</summary>
    public IReadOnlyList<TimedHook> Hooks { get; }

    /// <summary>Its links, and then the cycle that follows them.</summary>
    public IReadOnlyList<AnimData> Clips { get; }

    /// <summary>Copies a native answer, and frees it.</summary>
    internal static unsafe Timing Take(TimingHandle answer)
    {
        using (answer)
        {
            RawTimingSummary summary;
            Native.acanim_timing_summary(answer, &summary).Check();
            return new(
                summary,
                Calls.List<TimedHook>((items, room, count) => Native.acanim_timing_hooks(answer, items, room, count)),
                Calls.List<AnimData>((items, room, count) => Native.acanim_timing_clips(answer, items, room, count)));
        }
    }
}
