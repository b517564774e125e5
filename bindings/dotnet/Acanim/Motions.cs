namespace Acanim;

/// <summary>Commands by the names that the client and the <c>acanim</c> program use.</summary>
public static unsafe class Motions
{
    /// <summary>The client's name for a command, or its value in hex if it has none.</summary>
    public static string Name(this MotionCommand motion) =>
        Calls.FromCString(Calls.List<byte>((text, room, count) => Native.acanim_motion_name(motion, text, room, count)));

    /// <summary>The command of the client's or ACE's name, in any letter case, or of a value in hex.</summary>
    /// <exception cref="AcanimException">There is no such command.</exception>
    public static MotionCommand Parse(string name)
    {
        Find(name, out var motion).Check();
        return motion;
    }

    /// <summary>As <see cref="Parse"/>, but false if there is no such command.</summary>
    public static bool TryParse(string name, out MotionCommand motion) =>
        Find(name, out motion).OkUnless(Status.NotFound);

    private static Status Find(string name, out MotionCommand motion)
    {
        motion = MotionCommand.None;
        fixed (byte* text = Calls.ToCString(name))
        fixed (MotionCommand* found = &motion)
        {
            return Native.acanim_motion_parse(text, found);
        }
    }
}
