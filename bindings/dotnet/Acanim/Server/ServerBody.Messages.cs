namespace Acanim.Server;

// Its client's messages in, and the server's messages out.
public sealed unsafe partial class ServerBody
{
    /// <summary>The latest stamps that clients have been sent for it. <see cref="Announce"/> counts them up.</summary>
    public Stamps Stamps { get; set; }

    /// <summary>Takes a whole message from its own client, from its opcode on, and plays its keys or its jump.</summary>
    /// <remarks>The client's speeds are taken as they come, and its place is left for you to judge.</remarks>
    /// <exception cref="AcanimException">The bytes are wrong: BadData. Or it can't jump now, or no client holds such keys: Refused.</exception>
    public ClientReport Receive(ReadOnlySpan<byte> message)
    {
        ClientReport report;
        fixed (byte* start = message)
        {
            Native.acanim_body_receive(Handle, start, (nuint)message.Length, &report).Check();
        }
        return report;
    }

    /// <summary>A whole message about it, from its opcode on, for the clients that know it.</summary>
    /// <param name="what">What to tell them.</param>
    /// <param name="anchor">The block whose corner is the origin of its space: the top half of its cells.</param>
    /// <param name="cell">Its cell, or its goal's, if that is indoors.</param>
    public byte[] Announce(Announcement what, ushort anchor, uint cell = 0)
    {
        const int Room = 512;
        var bytes = stackalloc byte[Room];
        var stamps = Stamps;
        nuint count;
        Native.acanim_body_announce(Handle, what, &stamps, anchor, cell, bytes, Room, &count).Check();
        Stamps = stamps;
        return Calls.Copy(bytes, count);
    }
}
