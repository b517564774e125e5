using System.Numerics;

namespace Acanim;

public readonly unsafe partial record struct SceneObject
{
    /// <summary>A key goes down. A creature's motion is adjusted for its direction and the run key.</summary>
    /// <exception cref="AcanimException">It or its table won't have that now: Refused.</exception>
    public void Press(MotionCommand motion, float speed = 1) => Control(MotionCall.Press, motion, speed).Check();

    /// <summary>As <see cref="Press"/>, but false if that is refused.</summary>
    public bool TryPress(MotionCommand motion, float speed = 1) => Control(MotionCall.Press, motion, speed).OkUnless(Status.Refused);

    /// <summary>A key comes up.</summary>
    public void Release(MotionCommand motion) => Control(MotionCall.Release, motion).Check();

    /// <summary>Starts a motion as it is.</summary>
    /// <exception cref="AcanimException">It or its table won't have that now: Refused.</exception>
    public void Start(MotionCommand motion, float speed = 1) => Control(MotionCall.Start, motion, speed).Check();

    /// <summary>As <see cref="Start"/>, but false if that is refused.</summary>
    public bool TryStart(MotionCommand motion, float speed = 1) => Control(MotionCall.Start, motion, speed).OkUnless(Status.Refused);

    /// <summary>Stops a motion as it is.</summary>
    public void Stop(MotionCommand motion) => Control(MotionCall.Stop, motion).Check();

    /// <summary>Cancels any errand, and lets go of every axis.</summary>
    public void StopAll() => Control(MotionCall.StopAll).Check();

    /// <summary>Goes straight to the table, as a viewer would. Don't mix the table's calls with the others.</summary>
    /// <returns>False if the table refuses.</returns>
    public bool TryTableDo(MotionCommand motion, float speed = 1) => Control(MotionCall.TableDo, motion, speed).OkUnless(Status.Refused);

    /// <summary>Has the table stop its cycle, or a modifier.</summary>
    /// <returns>False if the table refuses.</returns>
    public bool TryTableStop(MotionCommand motion) => Control(MotionCall.TableStop, motion).OkUnless(Status.Refused);

    /// <summary>Has the table stop its modifiers and its cycle.</summary>
    /// <returns>False if the table refuses.</returns>
    public bool TryTableStopAll() => Control(MotionCall.TableStopAll).OkUnless(Status.Refused);

    /// <summary>Holds its run key down, or lets it up.</summary>
    public void SetRunKey(bool down) => Set(Toggle.RunKey, down);

    /// <summary>Says whether it is charging a standing long jump.</summary>
    public void SetLongJump(bool on) => Set(Toggle.LongJump, on);

    /// <summary>Takes the local player's input without the roster. The keys drive this object from then on.</summary>
    /// <param name="input">The input.</param>
    /// <param name="place">What a message that is due reports. With null, none is made.</param>
    public IReadOnlyList<Notice> Input(Input input, Place? place = null)
    {
        var (raw, at) = (input.Raw, place ?? default);
        Native.acanim_object_input(Handle, Key, &raw, place.HasValue ? &at : null).Check();
        return Notice.Latest(Handle);
    }

    /// <summary>Follows a server's movement, for a host without the roster.</summary>
    /// <param name="body">The body, and anything after it.</param>
    /// <param name="autonomous">The message's flag.</param>
    /// <param name="anchor">The block whose corner is the origin of the scene's space.</param>
    /// <returns>How many bytes the body took.</returns>
    public int ApplyMovement(ReadOnlySpan<byte> body, bool autonomous = false, ushort anchor = 0)
    {
        nuint used;
        fixed (byte* start = body)
        {
            Native.acanim_object_apply_movement(Handle, Key, start, (nuint)body.Length, autonomous, anchor, &used).Check();
        }
        return (int)used;
    }

    /// <summary>Skips to its cycle. Every pending motion completes without success.</summary>
    public void RemoveLinks() => Native.acanim_object_remove_links(Handle, Key).Check();

    /// <summary>Replaces its motion table, and starts again in the default state. With 0 it has none.</summary>
    public void SetTable(uint table) => Native.acanim_object_set_table(Handle, Key, table).Check();

    /// <summary>Sets the factor on its running. Null goes back to the last speed that it ran at.</summary>
    public void SetRunRate(float? rate)
    {
        var value = rate ?? 0;
        Native.acanim_object_set_run_rate(Handle, Key, rate.HasValue ? &value : null).Check();
    }

    /// <summary>Sends it on an errand, in place of any other. The end comes as an event.</summary>
    public void StartErrand(Errand errand) => Native.acanim_object_start_errand(Handle, Key, &errand).Check();

    /// <summary>Ends its errand, if it has one.</summary>
    public void CancelErrand() => Native.acanim_object_cancel_errand(Handle, Key).Check();

    /// <summary>Keeps it beside the object with this id, for a second or until an action completes.</summary>
    public void StickTo(uint id) => Native.acanim_object_stick_to(Handle, Key, id).Check();

    /// <summary>Stops its sticking.</summary>
    public void Unstick() => Native.acanim_object_unstick(Handle, Key).Check();

    /// <summary>Begins to charge a jump, at a load of burden over capacity.</summary>
    public void ChargeJump(float load = 0) => Native.acanim_object_charge_jump(Handle, Key, load).Check();

    /// <summary>Leaves the ground.</summary>
    /// <returns>Its velocity, in its own axes.</returns>
    /// <exception cref="AcanimException">It can't jump now. The code is the game's.</exception>
    public Vector3 Jump(Jump jump)
    {
        Vector3 launch;
        Native.acanim_object_jump(Handle, Key, &jump, &launch).Check();
        return launch;
    }

    private Status Control(MotionCall call, MotionCommand motion = MotionCommand.None, float speed = 1) =>
        Native.acanim_object_control(Handle, Key, call, motion, speed);
}
