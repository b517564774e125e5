using System.Numerics;
using System.Runtime.CompilerServices;

namespace Acanim.Server;

/// <summary>One creature or door on a server, with a clock of its own, which is stepped around the server's own collision.</summary>
/// <remarks>
/// Any thread may use it, but one at a time: a call that would clash with another throws, as Busy. Bodies never wait for
/// each other. To bring one up to a time:
/// <code>
/// while (body.Begin(now, out var step))
/// {
///     body.End(Contact.At(step.Wanted, step.OnGround)); // your collision
/// }
/// </code>
/// </remarks>
public sealed unsafe partial class ServerBody : IDisposable
{
    // Only the collector frees the handle; disposing just empties it. So no thread can free it during
    // a call, and the frequent calls need only keep this object alive while they use its address.
    private readonly BodyHandle _handle;
    private nint _address;

    // These save the calls that would only learn that there is no more to do.
    private double _caughtUpWith = double.NaN;
    private double _now;
    private bool _mayHaveEvents = true;

    /// <summary>Makes a body at your clock's time <paramref name="now"/>, in seconds. It is out of the world.</summary>
    public ServerBody(Assets assets, ObjectSpec spec, double now = 0)
    {
        ArgumentNullException.ThrowIfNull(assets);
        var raw = spec.ToRaw();
        Native.acanim_body_new(assets.Handle, &raw, now, out var made).Check();
        _handle = assets.ShareLoader(made);
        _handle.Weigh(NativeHandle.BytesOfAnObject);
        _address = _handle.DangerousGetHandle();
    }

    /// <summary>How things stand with it, and which keys are held. It may be read between the two calls of a step.</summary>
    public BodyState State
    {
        get
        {
            BodyState state;
            Finish(Native.acanim_body_state(Address, &state));
            return state;
        }
    }

    private nint Address
    {
        get
        {
            ObjectDisposedException.ThrowIf(_address == 0, this);
            return _address;
        }
    }

    /// <summary>The handle, for a call that may raise events.</summary>
    private BodyHandle Handle
    {
        get
        {
            ObjectDisposedException.ThrowIf(_address == 0, this);
            _mayHaveEvents = true;
            return _handle;
        }
    }

    /// <summary>Begins its next step towards the time <paramref name="now"/>. Until you end it, this gives the same step again.</summary>
    /// <returns>False if it has caught up, and there is no step.</returns>
    /// <remarks>As in the game, it steps at most 30 times a second and at most 0.2 s at a time, and a gap of over 2 s is passed over.</remarks>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool Begin(double now, out BodyStep step)
    {
        if (now != _caughtUpWith && BeginStep(now, out step))
        {
            return true;
        }
        step = default;
        return false;
    }

    /// <summary>Ends the step with where the move really ended.</summary>
    /// <exception cref="AcanimException">No step has begun: Refused.</exception>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void End(Contact contact) =>
        EndStep(contact.Root.Origin, contact.Root.Rotation, contact.OnGround, contact.OverGround, contact.Height);

    /// <summary>The same, with the slope that it ended on or the wall that it hit, along which it then slides or bounces.</summary>
    public void End(Contact contact, Impact impact) => EndAnyStep(&contact, &impact);

    /// <summary>Takes the oldest hook, completion, errand's end or problem, if there is one. Take them all once it has caught up.</summary>
    /// <returns>False if there is none.</returns>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public bool NextEvent(out Happening happening)
    {
        if (_mayHaveEvents)
        {
            return TakeEvent(out happening);
        }
        Happening.MakeNone(out happening);
        return false;
    }

    /// <summary>Says how things stand with the object that it goes to, turns to or sticks to. Null says that this is gone.</summary>
    /// <remarks>
    /// Call it just before you name that target, and again whenever it has moved. A body remembers only the target that it
    /// follows, and the latest one that it has been told of.
    /// </remarks>
    public void SetTarget(uint id, Target? target)
    {
        var value = target ?? default;
        Finish(Native.acanim_body_set_target(Address, id, target.HasValue ? &value : null));
    }

    /// <summary>What another body that follows it has to be told, or null if it is out of the world.</summary>
    public Target? AsTarget() =>
        State.Common is { IsInWorld: true } it ? new() { Origin = it.Root.Origin, Velocity = it.Velocity, Size = it.Size } : null;

    /// <summary>Lets go of all that it holds.</summary>
    public void Dispose()
    {
        lock (_handle)
        {
            // If another thread is in a call, the collector frees it later.
            if (Native.acanim_body_close(_handle) == Status.Ok)
            {
                _handle.Loader = null;
            }
            _handle.Weigh(0);
            (_address, _caughtUpWith, _mayHaveEvents) = (0, double.NaN, true);
        }
    }

    // The native calls are kept out of their callers. .NET 8 would copy a caller's structs through
    // AVX registers, and leave those in a state that slows the library's SSE code by half.
    [MethodImpl(MethodImplOptions.NoInlining), SkipLocalsInit]
    private bool BeginStep(double now, out BodyStep step)
    {
        Briefly outcome;
        fixed (BodyStep* begun = &step)
        {
            outcome = Native.acanim_body_begin_briefly(_address, now, begun);
        }
        if (outcome == Briefly.Declined)
        {
            return BeginAnyStep(now, out step);
        }
        _now = now;
        return Note(isBehind: outcome == Briefly.Begun, mayHaveEvents: outcome != Briefly.Done);
    }

    // The contact comes in pieces, which stay in registers. Copying it whole takes a tenth of a step.
    [MethodImpl(MethodImplOptions.NoInlining), SkipLocalsInit]
    private void EndStep(Vector3 origin, Quaternion rotation, bool onGround, bool overGround, float height)
    {
        Contact contact = new() { Root = new(origin, rotation), OnGround = onGround, OverGround = overGround, Height = height };
        var outcome = Native.acanim_body_end_briefly(_address, &contact);
        if (outcome == Briefly.Declined)
        {
            EndAnyStep(&contact, null);
            return;
        }
        Note(isBehind: false, mayHaveEvents: outcome != Briefly.Done);
    }

    [MethodImpl(MethodImplOptions.NoInlining), SkipLocalsInit]
    private bool TakeEvent(out Happening happening)
    {
        Briefly outcome;
        fixed (RawHappening* raw = &Happening.MakeNone(out happening))
        {
            outcome = Native.acanim_body_next_event_briefly(_address, raw);
        }
        if (outcome == Briefly.Declined)
        {
            return TakeAnyEvent(out happening);
        }
        _mayHaveEvents = outcome != Briefly.Done;
        return happening.Kind != HappeningKind.None;
    }

    // The three above leave whatever is unusual to these, whose calls cost as much again as a step.
    [MethodImpl(MethodImplOptions.NoInlining)]
    private bool BeginAnyStep(double now, out BodyStep step)
    {
        RawBodyProgress progress;
        fixed (BodyStep* begun = &step)
        {
            Finish(Native.acanim_body_begin(Address, now, begun, &progress));
        }
        _now = now;
        return Note(progress.IsBehind, progress.HasEvents);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private void EndAnyStep(Contact* contact, Impact* impact)
    {
        RawBodyProgress progress;
        Finish(Native.acanim_body_end(Address, contact, impact, &progress));
        Note(progress.IsBehind, progress.HasEvents);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private bool Note(bool isBehind, bool mayHaveEvents)
    {
        _caughtUpWith = isBehind ? double.NaN : _now;
        _mayHaveEvents = mayHaveEvents;
        return isBehind;
    }

    [MethodImpl(MethodImplOptions.NoInlining), SkipLocalsInit]
    private bool TakeAnyEvent(out Happening happening)
    {
        // The lock keeps another thread from freeing the event's data before it has been copied.
        lock (_handle)
        {
            RawHappening raw;
            Native.acanim_body_next_event(Address, &raw).Check();
            happening = new(in raw);
            return _mayHaveEvents = raw.Kind != HappeningKind.None;
        }
    }

    /// <summary>Ends a call that used the body's address.</summary>
    private void Finish(Status status)
    {
        GC.KeepAlive(this);
        status.Check();
    }
}
