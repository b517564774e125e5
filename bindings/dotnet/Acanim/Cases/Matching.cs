// Each `As…` property is null for any other kind, so `hook.AsAttack is { Part: var part }` tests and unpacks at once.
using System.Numerics;
using Acanim.Cases;

namespace Acanim;

public readonly partial record struct Hook
{
    /// <summary>The blow, if it is one.</summary>
    public Attack? AsAttack => Kind == HookKind.Attack ? new(Part, Left, Right, Radius, Height) : null;

    /// <summary>The Wave record, if it is a plain sound.</summary>
    public uint? AsSound => Kind == HookKind.Sound ? DataId : null;

    /// <summary>What to look up in the object's sound table, if it is such a sound.</summary>
    public uint? AsSoundType => Kind == HookKind.SoundTable ? SoundType : null;

    /// <summary>The sound, if it is one with a chance and a volume of its own.</summary>
    public TweakedSound? AsTweakedSound => Kind == HookKind.SoundTweaked ? new(DataId, Probability, Priority, Volume) : null;

    /// <summary>Whether things now pass through the object, if it changes that.</summary>
    public bool? AsEthereal => Kind == HookKind.Ethereal ? Flag : null;

    /// <summary>The ramp, if it is one of translucency, luminosity or diffuse factor. Its kind says which.</summary>
    public Ramp? AsRamp => Kind switch
    {
        HookKind.Transparent or HookKind.Luminous or HookKind.Diffuse => new(null, Start, End, Time),
        HookKind.TransparentPart or HookKind.LuminousPart or HookKind.DiffusePart => new(Part, Start, End, Time),
        _ => null,
    };

    /// <summary>The emitter, if it starts one.</summary>
    public Emitter? AsEmitter =>
        Kind is HookKind.CreateParticle or HookKind.CreateBlockingParticle ? new(DataId, Part, Offset, Emitter) : null;

    /// <summary>The emitter's number, if it stops one and lets its particles live on.</summary>
    public uint? AsStopEmitter => Kind == HookKind.StopParticle ? Emitter : null;

    /// <summary>The emitter's number, if it removes one with its particles.</summary>
    public uint? AsDestroyEmitter => Kind == HookKind.DestroyParticle ? Emitter : null;

    /// <summary>The part and its new mesh, if it swaps one.</summary>
    public MeshSwap? AsMeshSwap => Kind == HookKind.ReplaceObject ? new(Part, DataId) : null;

    /// <summary>The change of scale, if it is one.</summary>
    public Scaling? AsScale => Kind == HookKind.Scale ? new(End, Time) : null;

    /// <summary>Whether the object is now left undrawn, if it changes that.</summary>
    public bool? AsNoDraw => Kind == HookKind.NoDraw ? Flag : null;

    /// <summary>The spin, if it sets one.</summary>
    public Vector3? AsOmega => Kind == HookKind.SetOmega ? Omega : null;

    /// <summary>Whether the object's lights are now on, if it switches them.</summary>
    public bool? AsLights => Kind == HookKind.SetLight ? Flag : null;

    /// <summary>The script, if it calls one by its id.</summary>
    public ScriptCall? AsScript => Kind == HookKind.CallPes ? new(DataId, Time) : null;

    /// <summary>Whose default script it plays, if it plays one.</summary>
    public DefaultScript? AsDefaultScript => Kind switch
    {
        HookKind.DefaultScript => new(null),
        HookKind.DefaultScriptPart => new(Part),
        _ => null,
    };

    /// <summary>The scrolling of textures, if it sets that.</summary>
    public Scrolling? AsScroll => Kind switch
    {
        HookKind.TextureVelocity => new(null, TextureVelocity),
        HookKind.TextureVelocityPart => new(Part, TextureVelocity),
        _ => null,
    };
}

public readonly partial record struct SceneEvent
{
    /// <summary>The hook, if one fired.</summary>
    public Hook? AsHook => Kind == EventKind.Hook ? Hook : null;

    /// <summary>The motion, if one completed.</summary>
    public MotionDone? AsMotionDone => Kind == EventKind.MotionDone ? new(Motion, Success) : null;

    /// <summary>The errand's end, if it is one.</summary>
    public ErrandEnded? AsErrandEnded => Kind == EventKind.ErrandEnded ? new(ErrandEnd, ErrandCode) : null;
}
