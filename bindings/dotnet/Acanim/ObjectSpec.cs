namespace Acanim;

/// <summary>What to make an object from.</summary>
public readonly record struct ObjectSpec
{
    /// <summary>An object of a Setup as that has it: at scale 1, at rest, and with its own table.</summary>
    public unsafe ObjectSpec(uint setup)
    {
        RawObjectSpec raw;
        Native.acanim_default_object_spec(setup, &raw).Check();
        (Setup, Flags, Scale, Placement) = (raw.Setup, raw.Flags, raw.Scale, raw.Placement);
    }

    /// <summary>An object without parts.</summary>
    public ObjectSpec()
        : this(0)
    {
    }

    /// <summary>Its Setup or bare mesh. With 0 it has no parts.</summary>
    public uint Setup { get; init; }

    /// <summary>Its motion table: null for the Setup's own, or 0 for none at all.</summary>
    public uint? Table { get; init; }

    /// <summary>An id by which others can follow it, or 0.</summary>
    public uint Id { get; init; }

    /// <summary>Its flags. At first only Gravity is set.</summary>
    public ObjectFlags Flags { get; init; }

    /// <summary>The scale of its parts and its root motion.</summary>
    public float Scale { get; init; }

    /// <summary>The still pose that shows when nothing plays.</summary>
    public uint Placement { get; init; }

    internal RawObjectSpec ToRaw() => new()
    {
        Setup = Setup,
        HasTable = Table.HasValue,
        Table = Table ?? 0,
        Id = Id,
        Flags = Flags,
        Scale = Scale,
        Placement = Placement,
    };
}
