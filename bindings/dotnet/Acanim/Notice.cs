using System.Numerics;
using Acanim.Cases;

namespace Acanim;

/// <summary>Something that the host has to know or do. Its kind says which properties count.</summary>
public sealed class Notice
{
    private readonly RawNotice _raw;
    private readonly byte[] _data;

    private Notice(RawNotice raw, byte[] data) => (_raw, _data) = (raw, data);

    /// <summary>What it is.</summary>
    public NoticeKind Kind => _raw.Kind;

    /// <summary>The object's key, if it names one.</summary>
    public ObjectKey Key => _raw.Key;

    /// <summary>The server's id of the object, if it names one.</summary>
    public uint Id => _raw.Id;

    /// <summary>The type that goes just before the body.</summary>
    public uint MessageType => _raw.MessageType;

    /// <summary>The body to send.</summary>
    public ReadOnlyMemory<byte> Body => Kind == NoticeKind.Send ? _data : default;

    /// <summary>The kind of a refusal.</summary>
    public Status Status => _raw.Status;

    /// <summary>The game's own number for a refusal, or 0.</summary>
    public uint Code => _raw.Code;

    /// <summary>Why it was refused.</summary>
    public string Reason => Kind == NoticeKind.Refused ? Calls.FromCString(_data) : "";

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

    /// <summary>A line for a log.</summary>
    public override string ToString() => $"{Kind} 0x{Id:X8} {Reason}".TrimEnd();

    /// <summary>The notices of a scene's latest message, input or frame. It allocates only if there are any.</summary>
    internal static unsafe IReadOnlyList<Notice> Latest(SceneHandle scene)
    {
        nuint count;
        return Native.acanim_scene_notices(scene, null, 0, &count).OkUnless(Status.ShortBuffer)
            ? Array.Empty<Notice>()
            : Read(scene, (int)count);
    }

    private static unsafe Notice[] Read(SceneHandle scene, int expected)
    {
        byte[] DataOf(int index, uint length) => length == 0 ? [] : Calls.List<byte>(
            (bytes, room, count) => Native.acanim_scene_notice_data(scene, (nuint)index, bytes, room, count), (int)length);

        return Calls.List<RawNotice>((items, room, count) => Native.acanim_scene_notices(scene, items, room, count), expected)
            .Select((raw, index) => new Notice(raw, DataOf(index, raw.DataLength)))
            .ToArray();
    }
}
