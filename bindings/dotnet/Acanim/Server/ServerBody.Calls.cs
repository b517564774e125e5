using System.Numerics;

namespace Acanim.Server;

// What a server has a body do. Each call takes effect at the time of the body's latest step.
public sealed unsafe partial class ServerBody
{
    /// <summary>Puts it into the world, skipping its links.</summary>
    public void EnterWorld(Frame root, bool onGround = true) => Native.acanim_body_enter_world(Handle, &root, onGround).Check();

    /// <summary>Takes it out of the world. Its errand is cancelled, and its motions are cut short.</summary>
    public void LeaveWorld() => Native.acanim_body_leave_world(Handle).Check();

    /// <summary>Moves it as a portal would. Its errand and its stick end, and so does any step that has begun, whatever its contact.</summary>
    public void Teleport(Frame root, bool onGround = true) => Native.acanim_body_teleport(Handle, &root, onGround).Check();

    /// <summary>Moves it, as to a place that its client reports. Its errand goes on. A step that has begun ends there, whatever its contact.</summary>
    public void SetRoot(Frame root, bool onGround = true) => Native.acanim_body_set_root(Handle, &root, onGround).Check();

    /// <summary>Adds an offset to its root, its goal and its target, as when it crosses into another block's space.</summary>
    /// <exception cref="AcanimException">A step has begun, whose contact could then be in either space: Refused.</exception>
    public void Shift(Vector3 by) => Native.acanim_body_shift(Handle, &by).Check();

    /// <summary>Throws it, at a velocity in the world's axes.</summary>
    public void SetVelocity(Vector3 velocity) => Native.acanim_body_set_velocity(Handle, &velocity).Check();

    /// <summary>Gives it a whole new state word.</summary>
    public void SetState(StateFlags state) => Native.acanim_body_set_state(Handle, state).Check();

    /// <summary>Scales its size and its root motion.</summary>
    public void SetScale(float scale) => Native.acanim_body_set_scale(Handle, scale).Check();

    /// <summary>Replaces its motion table, and starts again in the default state. With 0 it has none.</summary>
    public void SetTable(uint table) => Native.acanim_body_set_table(Handle, table).Check();

    /// <summary>Sets the factor on its running, which counts from its next key, report or errand.</summary>
    public void SetRunRate(float rate) => Native.acanim_body_set_run_rate(Handle, rate).Check();

    /// <summary>Holds its run key down, or lets it up. That counts from the next key that is pressed.</summary>
    public void SetRunKey(bool down) => Native.acanim_body_set_run_key(Handle, down).Check();

    /// <summary>Says whether something is inside it. A door that has shut stays ethereal until nothing is.</summary>
    public void SetOccupied(bool occupied) => Native.acanim_body_set_occupied(Handle, occupied).Check();

    /// <summary>Starts a stance, a cycle or an action, as a key would. Any errand is cancelled.</summary>
    /// <exception cref="AcanimException">It or its table won't have that now: Refused.</exception>
    public void Press(MotionCommand motion, float speed = 1) => Control(MotionCall.Press, motion, speed).Check();

    /// <summary>As <see cref="Press"/>, but false if that is refused.</summary>
    public bool TryPress(MotionCommand motion, float speed = 1) => Control(MotionCall.Press, motion, speed).OkUnless(Status.Refused);

    /// <summary>Stops a motion that was pressed.</summary>
    public void Release(MotionCommand motion) => Control(MotionCall.Release, motion).Check();

    /// <summary>Cancels any errand, and lets go of every axis.</summary>
    public void StopAll() => Control(MotionCall.StopAll).Check();

    /// <summary>Follows a movement that the server has encoded itself.</summary>
    /// <param name="body">The movement's body.</param>
    /// <param name="anchor">The block whose corner is the origin of its space.</param>
    public void ApplyMovement(ReadOnlySpan<byte> body, ushort anchor)
    {
        fixed (byte* start = body)
        {
            Native.acanim_body_apply_movement(Handle, start, (nuint)body.Length, anchor).Check();
        }
    }

    /// <summary>Sends it on an errand, in place of any other. If that has a target, <see cref="SetTarget"/> comes first.</summary>
    public void StartErrand(Errand errand) => Native.acanim_body_start_errand(Handle, &errand).Check();

    /// <summary>Ends its errand, if it has one.</summary>
    public void CancelErrand() => Native.acanim_body_cancel_errand(Handle).Check();

    /// <summary>Keeps it beside its target, whose id this is, for a second or until an action completes.</summary>
    public void StickTo(uint id) => Native.acanim_body_stick_to(Handle, id).Check();

    /// <summary>Stops its sticking.</summary>
    public void Unstick() => StickTo(0);

    /// <summary>Whether it could jump now, at a load of burden over capacity.</summary>
    public bool MayJump(float load = 0) => Native.acanim_body_check_jump(Handle, load).OkUnless(Status.Refused);

    /// <summary>Leaves the ground.</summary>
    /// <returns>Its velocity, in its own axes.</returns>
    /// <exception cref="AcanimException">It can't jump now. The code is the game's.</exception>
    public Vector3 Jump(Jump jump)
    {
        Vector3 launch;
        Native.acanim_body_jump(Handle, &jump, &launch).Check();
        return launch;
    }

    private Status Control(MotionCall call, MotionCommand motion = MotionCommand.None, float speed = 1) =>
        Native.acanim_body_control(Handle, call, motion, speed);
}
