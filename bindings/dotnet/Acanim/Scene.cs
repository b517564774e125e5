using System.Numerics;

namespace Acanim;

/// <summary>How a frame went.</summary>
/// <param name="Ticked">Whether objects were stepped. Ramps, hooks and scripts run in every frame.</param>
/// <param name="Problems">Limits that were met, and refusals. Log them.</param>
public readonly record struct FrameReport(bool Ticked, IReadOnlyList<Notice> Problems);

/// <summary>Every live object, with its pose.</summary>
/// <remarks>Any thread may use it, but one at a time: a call that would clash with another throws, as Busy.</remarks>
public sealed unsafe partial class Scene : IDisposable
{
    private SceneEvent[] _events = [];
    private int? _eventCount;
    private bool _isDisposed;

    /// <summary>An empty scene at the host's time <paramref name="now"/>, in seconds.</summary>
    public Scene(Assets assets, double now = 0, SceneOptions? options = null)
        : this(Make(assets, now, options ?? new()))
    {
    }

    internal Scene(SceneHandle handle) => (Handle, Roster) = (handle, new(handle));

    /// <summary>Takes a server's messages, and the local player's keys.</summary>
    public Roster Roster { get; }

    /// <summary>How things stand.</summary>
    public SceneState State
    {
        get
        {
            SceneState state;
            Native.acanim_scene_state(Handle, &state).Check();
            return state;
        }
    }

    /// <summary>The object that the player's keys drive, if there is one.</summary>
    public SceneObject? Player => Wrap(State.Player);

    /// <summary>The latest frame's hooks, completions and errands' ends, in order. The next frame reuses their memory.</summary>
    public ReadOnlySpan<SceneEvent> Events
    {
        get
        {
            ObjectDisposedException.ThrowIf(_isDisposed, this);
            var count = _eventCount ??= CopyEvents();
            return _events.AsSpan(0, count);
        }
    }

    internal SceneHandle Handle { get; }

    /// <summary>The object of a key. If it has been removed, any call on it throws, as NoSuchObject.</summary>
    public SceneObject this[ObjectKey key] => new(this, key);

    /// <summary>Runs a whole frame at the host's time <paramref name="now"/>, in seconds.</summary>
    /// <param name="now">The time.</param>
    /// <param name="host">The collision. Without it the world is open, and nothing falls.</param>
    /// <remarks>
    /// If the host throws, the frame is finished without it, and each object that is still to move stays where it is.
    /// Then the exception comes out of here. The scene is sound, and has that frame's events.
    /// </remarks>
    public FrameReport Frame(double now, IHost? host = null)
    {
        var call = new HostCall(host);
        var raw = call.ToRaw();
        RawFrameReport report;
        _eventCount = null;
        var status = Native.acanim_scene_frame(Handle, now, &raw, &report);
        call.Rethrow();
        status.Check();
        Weigh(Handle);
        return new(report.Ticked, report.ProblemCount == 0 ? Array.Empty<Notice>() : Notice.Latest(Handle));
    }

    /// <summary>Makes an object, out of the world.</summary>
    public SceneObject Create(ObjectSpec spec)
    {
        var raw = spec.ToRaw();
        ObjectKey key;
        Native.acanim_object_create(Handle, &raw, &key).Check();
        return this[key];
    }

    /// <summary>The object with an id, whether a server or its spec gave it that, if there is one.</summary>
    public SceneObject? Find(uint id)
    {
        ObjectKey key;
        Native.acanim_scene_find(Handle, id, &key).Check();
        return Wrap(key);
    }

    /// <summary>Every object, in the order in which they are stepped.</summary>
    public IReadOnlyList<SceneObject> ListObjects() =>
        Wrap(Calls.List<ObjectKey>((items, room, count) => Native.acanim_scene_objects(Handle, items, room, count)));

    /// <summary>Objects more than 96 m from the viewer aren't stepped. With null, as at first, all are.</summary>
    public void SetViewer(Vector3? viewer)
    {
        var at = viewer ?? default;
        Native.acanim_scene_set_viewer(Handle, viewer.HasValue ? &at : null).Check();
    }

    /// <summary>Places or moves a target that isn't an object. Null takes it away.</summary>
    public void SetTarget(uint id, Target? target)
    {
        var value = target ?? default;
        Native.acanim_scene_set_target(Handle, id, target.HasValue ? &value : null).Check();
    }

    /// <summary>Adds an offset to every root and point, for a host that keeps its own anchor.</summary>
    public void Shift(Vector3 by) => Native.acanim_scene_shift(Handle, &by).Check();

    /// <summary>Gives back the memory of removed objects.</summary>
    public void TrimExcess() => Native.acanim_scene_shrink(Handle).Check();

    /// <summary>Frees the scene. From inside a callback, that happens when the frame is over.</summary>
    public void Dispose()
    {
        _isDisposed = true;
        Handle.Dispose();
    }

    /// <summary>Tells the collector how large the scene or a checkpoint of it is.</summary>
    internal void Weigh(NativeHandle handle)
    {
        // A callback may have disposed of it.
        if (!_isDisposed)
        {
            handle.Weigh((State.ObjectCount + 1) * NativeHandle.BytesOfAnObject);
        }
    }

    internal SceneObject[] Wrap(ObjectKey[] keys) => Array.ConvertAll(keys, key => this[key]);

    private static SceneHandle Make(Assets assets, double now, SceneOptions options)
    {
        ArgumentNullException.ThrowIfNull(assets);
        Native.acanim_scene_new(assets.Handle, now, &options, out var made).Check();
        return assets.ShareLoader(made);
    }

    private SceneObject? Wrap(ObjectKey key) => key == ObjectKey.None ? null : this[key];

    private int CopyEvents()
    {
        while (true)
        {
            nuint count;
            fixed (SceneEvent* start = _events)
            {
                if (Native.acanim_scene_events(Handle, start, (nuint)_events.Length, &count).OkUnless(Status.ShortBuffer))
                {
                    return (int)count;
                }
            }
            Calls.Reserve(ref _events, (int)count);
        }
    }
}
