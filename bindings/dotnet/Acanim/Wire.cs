// The bodies of the movement messages, for a server or a tool. A client passes them on as bytes.
namespace Acanim;

public readonly partial record struct StampedAction
{
    internal const int MostInAMessage = 31;

    /// <summary>An action that the server began.</summary>
    public StampedAction(MotionCommand motion, ushort stamp, float speed = 1) =>
        (Motion, Stamp, Speed) = (motion, stamp, speed);
}

public readonly unsafe partial record struct Movement
{
    /// <summary>A state that stands ready, out of combat.</summary>
    public Movement()
    {
        Movement movement;
        Native.acanim_default_movement(&movement).Check();
        this = movement;
    }

    /// <summary>Reads the body at the start of <paramref name="bytes"/>.</summary>
    /// <param name="bytes">The body, and anything after it.</param>
    /// <param name="actions">A state's actions.</param>
    /// <param name="length">How many bytes the body took.</param>
    /// <exception cref="AcanimException">The bytes are no such body.</exception>
    public static Movement Decode(ReadOnlySpan<byte> bytes, out StampedAction[] actions, out int length)
    {
        const int Room = StampedAction.MostInAMessage;
        var listed = stackalloc StampedAction[Room];
        Movement movement;
        nuint used, count;
        fixed (byte* start = bytes)
        {
            Native.acanim_movement_decode(start, (nuint)bytes.Length, &movement, &used, listed, Room, &count).Check();
        }
        (actions, length) = (new Span<StampedAction>(listed, (int)count).ToArray(), (int)used);
        return movement;
    }

    /// <summary>Writes its body, with a state's actions, of which there may be 31.</summary>
    public byte[] Encode(ReadOnlySpan<StampedAction> actions = default)
    {
        const int Room = 512;
        var bytes = stackalloc byte[Room];
        var movement = this;
        nuint count;
        fixed (StampedAction* start = actions)
        {
            Native.acanim_movement_encode(&movement, start, (nuint)actions.Length, bytes, Room, &count).Check();
        }
        return new Span<byte>(bytes, (int)count).ToArray();
    }
}

public readonly unsafe partial record struct MoveToState
{
    /// <summary>Reads a body, and its actions.</summary>
    /// <exception cref="AcanimException">The bytes are no such body.</exception>
    public static MoveToState Decode(ReadOnlySpan<byte> bytes, out StampedAction[] actions)
    {
        const int Room = StampedAction.MostInAMessage;
        var listed = stackalloc StampedAction[Room];
        MoveToState state;
        nuint count;
        fixed (byte* start = bytes)
        {
            Native.acanim_move_to_state_decode(start, (nuint)bytes.Length, &state, listed, Room, &count).Check();
        }
        actions = new Span<StampedAction>(listed, (int)count).ToArray();
        return state;
    }
}

public readonly unsafe partial record struct JumpReport
{
    /// <summary>Reads a body.</summary>
    /// <exception cref="AcanimException">The bytes are no such body.</exception>
    public static JumpReport Decode(ReadOnlySpan<byte> bytes)
    {
        JumpReport report;
        fixed (byte* start = bytes)
        {
            Native.acanim_jump_report_decode(start, (nuint)bytes.Length, &report).Check();
        }
        return report;
    }
}
