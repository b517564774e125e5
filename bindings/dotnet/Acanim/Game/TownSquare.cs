namespace Acanim.Game;

/// <summary>Thirteen seconds in an invented town square, which play on the sample archive and stand in for a server.</summary>
public static class TownSquare
{
    /// <summary>Its whole messages, each with its time in seconds from the start.</summary>
    public static unsafe Queue<(double Time, byte[] Bytes)> Messages()
    {
        Queue<(double, byte[])> messages = [];
        RawSampleMessage raw;
        while (Native.acanim_sample_message((nuint)messages.Count, &raw).OkUnless(Status.NotFound))
        {
            messages.Enqueue((raw.Time, Calls.Copy(raw.Bytes, raw.Length)));
        }
        return messages;
    }
}
