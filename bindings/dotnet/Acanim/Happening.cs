using System.Diagnostics.CodeAnalysis;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Text;
using Acanim.Cases;

namespace Acanim;

/// <summary>An event of a client, a viewer or a server's body. It is a plain value, which you may keep.</summary>
/// <remarks>
/// Each <c>As…</c> property is null for any other kind, so a pattern such as <c>{ AsHook.AsAttack: { } blow }</c> tests
/// and unpacks it at once, without allocating.
/// </remarks>
public readonly unsafe struct Happening
{
    private readonly RawHappening _raw;

    // A message of the usual size lies in the value itself, so that taking it allocates nothing.
    private readonly ShortData _short;
    private readonly byte[]? _long;

    /// <summary>Copies the native data, which lasts only until the next event is taken.</summary>
    internal Happening(in RawHappening raw)
    {
        _raw = raw;
        var data = new ReadOnlySpan<byte>(raw.Data, (int)raw.DataLength);
        _long = data.TryCopyTo(_short) ? null : data.ToArray();
    }

    /// <summary>What happened.</summary>
    public HappeningKind Kind => _raw.Kind;

    /// <summary>The id of the object, or of the mesh, material or image that is released, or 0.</summary>
    public uint Id => IsNone ? 0 : _raw.Id;

    /// <summary>The whole message, if there is one to send.</summary>
    [UnscopedRef]
    public ReadOnlySpan<byte> Bytes => Kind == HappeningKind.Send ? Data : default;

    /// <summary>The velocity, or the shift of the scene's origin.</summary>
    public Vector3 Vector => IsNone ? default : _raw.Vector;

    /// <summary>Where the object was when a hook fired.</summary>
    public Frame Root => IsNone ? default : _raw.Root;

    /// <summary>Why something was refused, went wrong or is left out.</summary>
    public string Reason => AsRefusal is null ? "" : Encoding.UTF8.GetString(Data);

    /// <summary>The hook, if one fired.</summary>
    public Hook? AsHook => Kind == HappeningKind.Hook ? _raw.Hook : null;

    /// <summary>The sound, if one is to be played.</summary>
    public SoundCue? AsSound => Kind == HappeningKind.Sound ? _raw.Sound : null;

    /// <summary>The type of sound, if the server asks for one.</summary>
    public TableSound? AsSoundType => Kind == HappeningKind.SoundType ? new(_raw.SoundType, _raw.Sound.Volume) : null;

    /// <summary>The motion, if one completed.</summary>
    public MotionDone? AsMotionDone => Kind == HappeningKind.MotionDone ? new(_raw.Motion, _raw.Success) : null;

    /// <summary>The errand's end, if it is one.</summary>
    public ErrandEnded? AsErrandEnded => Kind == HappeningKind.ErrandEnded ? new(_raw.ErrandEnd, _raw.Code) : null;

    /// <summary>The failure, if something was refused, went wrong or is left out.</summary>
    public Refusal? AsRefusal =>
        Kind is HappeningKind.Refused or HappeningKind.Problem or HappeningKind.LeftOut ? new(_raw.Status, _raw.Code) : null;

    // The rest of such a one hasn't been cleared.
    private bool IsNone => Kind == HappeningKind.None;

    [UnscopedRef]
    private ReadOnlySpan<byte> Data => _long is null ? _short[..(int)_raw.DataLength] : _long;

    /// <summary>A line for a log.</summary>
    public override string ToString() => $"{Kind} 0x{Id:X8} {Reason}".TrimEnd();

    /// <summary>Makes one of no kind without clearing all its bytes, and returns the part that native code may fill.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal static ref RawHappening MakeNone([UnscopedRef] out Happening happening)
    {
        Unsafe.SkipInit(out happening);
        Unsafe.AsRef(in happening._long) = null;
        ref var raw = ref Unsafe.AsRef(in happening._raw);
        raw.Kind = HappeningKind.None;
        return ref raw;
    }

    [InlineArray(128)]
    private struct ShortData
    {
        internal byte First;
    }
}
