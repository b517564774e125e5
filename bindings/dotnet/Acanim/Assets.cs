namespace Acanim;

/// <summary>An archive, with a cache of what has been loaded from it. Any number of threads may use it.</summary>
public sealed unsafe class Assets : IDisposable
{
    private readonly Func<uint, byte[]?>? _loader;

    private Assets(AssetsHandle handle, Func<uint, byte[]?>? loader = null)
    {
        _loader = loader;
        Handle = ShareLoader(handle);
    }

    internal AssetsHandle Handle { get; }

    /// <summary>Opens a portal archive, such as client_portal.dat, or the one in a folder. Records are read as they are needed.</summary>
    /// <exception cref="AcanimException">The file can't be read, or is no such archive.</exception>
    public static Assets Open(string path)
    {
        Library.CheckVersion();
        fixed (byte* text = Calls.ToCString(path))
        {
            Native.acanim_assets_open(text, out var made).Check();
            return new(made);
        }
    }

    /// <summary>Opens a copy of an archive that is in memory.</summary>
    /// <exception cref="AcanimException">The bytes are no such archive.</exception>
    public static Assets FromBytes(ReadOnlySpan<byte> bytes)
    {
        Library.CheckVersion();
        fixed (byte* start = bytes)
        {
            Native.acanim_assets_from_bytes(start, (nuint)bytes.Length, out var made).Check();
            made.Weigh(bytes.Length);
            return new(made);
        }
    }

    /// <summary>Takes records from a loader of your own.</summary>
    /// <param name="read">
    /// Gives a record's bytes as an archive stores them, or null if there is no such record. Any thread that uses the
    /// assets may call it. If it throws, the call that needed the record fails with the status Io.
    /// </param>
    public static Assets FromRecords(Func<uint, byte[]?> read)
    {
        ArgumentNullException.ThrowIfNull(read);
        Library.CheckVersion();
        var host = HostRecords.Of(read);
        Native.acanim_assets_from_host(&host, out var made).Check();
        return new(made, read);
    }

    /// <summary>Opens the archive that is built in, whose ids are in <see cref="Sample"/>.</summary>
    public static Assets OpenSample()
    {
        Library.CheckVersion();
        Native.acanim_assets_sample(out var made).Check();
        return new(made);
    }

    /// <summary>Whether the archive has a record, sound or not.</summary>
    public bool Contains(uint id)
    {
        bool found;
        Native.acanim_assets_contains(Handle, id, &found).Check();
        return found;
    }

    /// <summary>The ids of the records of one kind, in ascending order.</summary>
    /// <param name="kind">Any id of that kind, such as 0x02000000 for the Setups or 0x03000000 for the animations.</param>
    /// <exception cref="AcanimException">The records come from a loader of your own: Refused.</exception>
    public uint[] ListIds(uint kind) => Calls.List<uint>((items, room, count) => Native.acanim_assets_ids(Handle, kind, items, room, count));

    /// <summary>Has a record read again when it is next needed. Objects that exist already keep what they have.</summary>
    public void Forget(uint id) => Native.acanim_assets_forget(Handle, id).Check();

    /// <summary>The triangles of a GfxObj record.</summary>
    public Mesh LoadMesh(uint id) => Mesh.Take(made => Native.acanim_assets_mesh(Handle, id, made));

    /// <summary>The pixels of a Texture record, in its own palette if it has one.</summary>
    public Image LoadImage(uint id) => Image.Take(made => Native.acanim_assets_image(Handle, id, made));

    /// <summary>The sound of a Wave record.</summary>
    public Wave LoadWave(uint id) => Wave.Take(made => Native.acanim_assets_wave(Handle, id, made));

    /// <summary>Loads a Setup, animation, motion table, script or script table now, so that no frame has to.</summary>
    public void Preload(uint id) => Native.acanim_assets_preload(Handle, id).Check();

    /// <summary>Drops what has been loaded and is no longer in use, and says how many things that was.</summary>
    public int ReleaseUnused()
    {
        nuint count;
        Native.acanim_assets_release_unused(Handle, &count).Check();
        return (int)count;
    }

    /// <summary>A motion table's stances, the default one first, and then its cycles, modifiers and links.</summary>
    public IReadOnlyList<TableEntry> ListTable(uint table) =>
        Calls.List<TableEntry>((items, room, count) => Native.acanim_table_entries(Handle, table, items, room, count));

    /// <summary>What a client would play if a settled object were asked for a motion.</summary>
    /// <exception cref="AcanimException">There is no such table, or it refuses the motion: NotFound.</exception>
    public Timing TimeMotion(Settled from, MotionCommand motion, float speed = 1)
    {
        var raw = from.ToRaw();
        Native.acanim_timing_of_motion(Handle, &raw, motion, speed, out var made).Check();
        return Timing.Take(made);
    }

    /// <summary>What a client would play if the object's cycle were stopped.</summary>
    public Timing TimeStop(Settled from)
    {
        var raw = from.ToRaw();
        Native.acanim_timing_of_stop(Handle, &raw, out var made).Check();
        return Timing.Take(made);
    }

    /// <summary>One pass of the object's cycle, with its velocity and turning. It lists no clips.</summary>
    public Timing TimeCycle(Settled from)
    {
        var raw = from.ToRaw();
        Native.acanim_timing_of_cycle(Handle, &raw, out var made).Check();
        return Timing.Take(made);
    }

    /// <summary>Lets go of the archive. Whatever was made from it goes on working.</summary>
    public void Dispose() => Handle.Dispose();

    /// <summary>Has a handle that may read these records keep the host's function alive.</summary>
    internal T ShareLoader<T>(T made)
        where T : NativeHandle
    {
        made.Loader = _loader;
        return made;
    }
}
