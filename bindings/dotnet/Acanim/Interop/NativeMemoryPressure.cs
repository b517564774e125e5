namespace Acanim;

// The collector starts a full collection once enough pressure has been added, however much has been
// removed since. So what was freed last stays on its books, for the next handle to take over: taking
// and disposing of a checkpoint in each frame then tells it nothing.
internal static class NativeMemoryPressure
{
    private static readonly object Gate = new();
    private static long _inUse;
    private static long _told;

    /// <summary>Counts native bytes that have been taken, or freed if the number is negative.</summary>
    internal static void Add(long bytes)
    {
        lock (Gate)
        {
            _inUse += bytes;
            var due = bytes > 0 ? Math.Max(_told, _inUse) : Math.Min(_told, _inUse - bytes);
            if (due > _told)
            {
                GC.AddMemoryPressure(due - _told);
            }
            else if (due < _told)
            {
                GC.RemoveMemoryPressure(_told - due);
            }
            _told = due;
        }
    }
}
