using System.Numerics;

namespace Acanim;

/// <summary>An object as a server describes it. Leave alone what the message leaves out.</summary>
public sealed record Description
{
    /// <summary>A description whose message left everything out.</summary>
    public unsafe Description()
    {
        RawDescription raw;
        Native.acanim_default_description(&raw).Check();
        (Scale, Position) = (raw.Scale, raw.Position);
    }

    /// <summary>What kind of thing it is.</summary>
    public Role Role { get; init; }

    /// <summary>Its Setup or bare mesh. With 0 it has no parts.</summary>
    public uint Setup { get; init; }

    /// <summary>Its motion table. Here 0 is none, and not the Setup's.</summary>
    public uint Table { get; init; }

    /// <summary>Its sound table, likewise.</summary>
    public uint SoundTable { get; init; }

    /// <summary>Its script table, likewise.</summary>
    public uint ScriptTable { get; init; }

    /// <summary>The body of its movement as it came, if it has one.</summary>
    public ReadOnlyMemory<byte> Movement { get; init; }

    /// <summary>Its movement's autonomous flag.</summary>
    public bool Autonomous { get; init; }

    /// <summary>Its still pose, if it has no movement.</summary>
    public uint Placement { get; init; }

    /// <summary>Its whole state word.</summary>
    public StateFlags State { get; init; }

    /// <summary>Its scale.</summary>
    public float Scale { get; init; }

    /// <summary>From 0, solid, to 1, invisible.</summary>
    public float Translucency { get; init; }

    /// <summary>Its velocity, which comes back as a notice when it counts.</summary>
    public Vector3 Velocity { get; init; }

    /// <summary>Its spin.</summary>
    public Vector3 Omega { get; init; }

    /// <summary>The type of its default script.</summary>
    public uint DefaultScript { get; init; }

    /// <summary>That script's intensity.</summary>
    public float DefaultScriptIntensity { get; init; }

    /// <summary>Where it is. With cell 0 it is nowhere, as in a pack.</summary>
    public Position Position { get; init; }

    /// <summary>What holds it, if anything does.</summary>
    public Link? Parent { get; init; }

    /// <summary>What it holds: up to 256.</summary>
    public ReadOnlyMemory<Link> Children { get; init; }

    /// <summary>Its parts' meshes, where they aren't the Setup's: up to 256.</summary>
    public ReadOnlyMemory<PartSwap> Swaps { get; init; }

    /// <summary>Its stamps.</summary>
    public Stamps Stamps { get; init; }

    /// <summary>Takes the three lists' addresses, at which the caller has pinned them.</summary>
    internal unsafe RawDescription ToRaw(byte* movement, Link* children, PartSwap* swaps) => new()
    {
        Role = Role,
        Setup = Setup,
        Table = Table,
        SoundTable = SoundTable,
        ScriptTable = ScriptTable,
        Placement = Placement,
        State = State,
        Scale = Scale,
        Translucency = Translucency,
        Velocity = Velocity,
        Omega = Omega,
        DefaultScript = DefaultScript,
        DefaultScriptIntensity = DefaultScriptIntensity,
        Position = Position,
        Parent = Parent ?? default,
        Stamps = Stamps,
        Autonomous = Autonomous,
        Movement = movement,
        MovementLength = (nuint)Movement.Length,
        Children = children,
        ChildCount = (nuint)Children.Length,
        Swaps = swaps,
        SwapCount = (nuint)Swaps.Length,
    };
}
