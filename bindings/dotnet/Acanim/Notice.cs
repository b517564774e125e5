using System.Numerics;
using Acanim.Cases;

namespace Acanim;

/// <summary>Something that the host has to know or do. Its kind says which properties count.</summary>
public sealed class Notice
{
    private RawNotice _raw;
    private byte[] _data = [];

    internal Notice()
    {
    }

    /// <summary>What it is.</summary>
    public NoticeKind Kind => _raw.Kind;

    /// <summary>The object's key, if it names one.</summary>
    public ObjectKey Key => _raw.Key;

    /// <summary>The server's id of the object, if it names one.</summary>
    public uint Id => _raw.Id;

    /// <summary>The type that goes just before the body.</summary>
    public uint MessageType => _raw.MessageType;

    /// <summary>The body to send.</summary>
    public ReadOnlyMemory<byte> Body => Kind == NoticeKind.Send ? Data : default;

    /// <summary>The kind of a refusal.</summary>
    public Status Status => _raw.Status;

    /// <summary>The game's own number for a refusal, or 0.</summary>
    public uint Code => _raw.Code;

    /// <summary>Why it was refused.</summary>
    public string Reason => Kind == NoticeKind.Refused ? Calls.FromCString(Data.Span) : "";

    /// <summary>What to look up in the object's sound table.</summary>
    public uint SoundType => _raw.SoundType;

    /// <summary>How loud the sound is.</summary>
    public float Volume => _raw.Volume;

    /// <summary>The object's velocity.</summary>
    public Vector3 Velocity => _raw.Velocity;

    /// <summary>What to send, if that is what it asks for.</summary>
    public Outgoing? AsSend => Kind == NoticeKind.Send ? new(MessageType, Body) : null;

    /// <summary>The refusal, if it is one. <see cref="Reason"/> has it in words.</summary>
    public Refusal? AsRefusal => Kind == NoticeKind.Refused ? new(Status, Code) : null;

    /// <summary>The sound, if it asks for one.</summary>
    public TableSound? AsSound => Kind == NoticeKind.Sound ? new(SoundType, Volume) : null;

    /// <summary>The velocity, if the server has given the object one.</summary>
    public Vector3? AsVelocity => Kind == NoticeKind.Velocity ? Velocity : null;

    private ReadOnlyMemory<byte> Data => _data.AsMemory(0, (int)_raw.DataLength);

    /// <summary>A line for a log.</summary>
    public override string ToString() => $"{Kind} 0x{Id:X8} {Reason}".TrimEnd();

    /// <summary>The notices of a scene's latest message, input or frame. It allocates only if there are any.</summary>
    internal static unsafe IReadOnlyList<Notice> Latest(SceneHandle scene)
    {
        nuint count;
        return Native.acanim_scene_notices(scene, null, 0, &count).OkUnless(Status.ShortBuffer)
            ? Array.Empty<Notice>()
            : new ReusedNotices().Fill(scene).ToArray();
    }

    /// <summary>Becomes one of a scene's latest notices. It keeps its array, if that is long enough.</summary>
    internal unsafe void Fill(SceneHandle scene, int index, in RawNotice raw)
    {
        _raw = raw;
        if (raw.DataLength == 0)
        {
            return;
        }
        Calls.Reserve(ref _data, (int)raw.DataLength);
        nuint count;
        fixed (byte* start = _data)
        {
            Native.acanim_scene_notice_data(scene, (nuint)index, start, (nuint)_data.Length, &count).Check();
        }
    }
}
