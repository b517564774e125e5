namespace Acanim;

/// <summary>A scene and its roster as they were at one moment, in memory.</summary>
public sealed class Checkpoint : IDisposable
{
    internal Checkpoint(CheckpointHandle handle) => Handle = handle;

    internal CheckpointHandle Handle { get; }

    /// <summary>Frees it.</summary>
    public void Dispose() => Handle.Dispose();
}

public sealed unsafe partial class Scene
{
    private int _savedLength;

    /// <summary>Makes a scene from saved bytes. Its keys are as they were, and its clock goes on from there.</summary>
    /// <exception cref="AcanimException">The bytes are damaged, or the assets don't fit them.</exception>
    public static Scene Load(Assets assets, ReadOnlySpan<byte> bytes)
    {
        ArgumentNullException.ThrowIfNull(assets);
        fixed (byte* start = bytes)
        {
            Native.acanim_scene_load(assets.Handle, start, (nuint)bytes.Length, out var made).Check();
            var scene = new Scene(assets.ShareLoader(made));
            scene.Weigh(made);
            return scene;
        }
    }

    /// <summary>The scene and its roster, as bytes that every later release can load. Assets are saved by id.</summary>
    public byte[] Save()
    {
        // A guess that is too small costs a second save.
        var guess = _savedLength + (_savedLength / 4);
        var saved = Calls.List<byte>((bytes, room, count) => Native.acanim_scene_save(Handle, bytes, room, count), guess);
        _savedLength = saved.Length;
        return saved;
    }

    /// <summary>Takes a checkpoint, which can be rewound to any number of times.</summary>
    public Checkpoint TakeCheckpoint()
    {
        Native.acanim_checkpoint_new(Handle, out var made).Check();
        Weigh(made);
        return new(made);
    }

    /// <summary>Takes a checkpoint in the memory of an old one.</summary>
    public void TakeCheckpoint(Checkpoint into)
    {
        ArgumentNullException.ThrowIfNull(into);
        Native.acanim_checkpoint_retake(Handle, into.Handle).Check();
        Weigh(into.Handle);
    }

    /// <summary>Goes back to a checkpoint. Keys that were valid then are valid again, and those made since never are.</summary>
    /// <exception cref="AcanimException">It was taken of another scene.</exception>
    public void Rewind(Checkpoint checkpoint)
    {
        ArgumentNullException.ThrowIfNull(checkpoint);
        Native.acanim_scene_rewind(Handle, checkpoint.Handle).Check();
    }
}
