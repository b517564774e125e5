namespace Acanim;

/// <summary>A call that the library refused. Unless its status is Panic, the call changed nothing.</summary>
public sealed class AcanimException : Exception
{
    internal AcanimException(Status status, string message, uint code)
        : base(message) => (Status, Code) = (status, code);

    /// <summary>The kind of failure.</summary>
    public Status Status { get; }

    /// <summary>The game's own number for it, such as 0x24 for a jump in the air, or 0.</summary>
    public uint Code { get; }
}
