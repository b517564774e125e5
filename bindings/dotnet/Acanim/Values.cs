// Ways to make the generated values. Where a parameterless constructor is written, it gives the
// library's defaults, which `default` doesn't.
using System.Numerics;

namespace Acanim;

/// <summary>Names an object in its scene. Once the object is removed, it names no other. Another scene refuses it.</summary>
/// <param name="Value">Its number, which is 0 for no object.</param>
public readonly record struct ObjectKey(ulong Value)
{
    /// <summary>No object.</summary>
    public static ObjectKey None => default;

    /// <summary>A small number that no other live object has, by which a host can index its own arrays.</summary>
    public int Slot => (int)Value;
}

public readonly partial record struct ActiveMotion
{
    /// <summary>A motion at a speed.</summary>
    public ActiveMotion(MotionCommand motion, float speed = 1) => (Motion, Speed) = (motion, speed);
}

public readonly partial record struct Cylinder
{
    /// <summary>A size in metres.</summary>
    public Cylinder(float radius, float height) => (Radius, Height) = (radius, height);
}

public readonly partial record struct Link
{
    /// <summary>Another object at a location, such as <see cref="Locations.RightHand"/>.</summary>
    public Link(uint id, uint location) => (Id, Location) = (id, location);
}

public readonly partial record struct Part
{
    /// <summary>A part with a mesh.</summary>
    public Part(uint mesh, bool available = true) => (Mesh, Available) = (mesh, available);
}

public readonly partial record struct PartSwap
{
    /// <summary>A part's new mesh.</summary>
    public PartSwap(uint index, uint mesh) => (Index, Mesh) = (index, mesh);
}

public readonly unsafe partial record struct SceneOptions
{
    /// <summary>The client's clock, with smooth drawing: blended, and between steps.</summary>
    public SceneOptions()
    {
        SceneOptions options;
        Native.acanim_default_scene_options(&options).Check();
        this = options;
    }
}

public readonly unsafe partial record struct ErrandParams
{
    /// <summary>The client's settings: walk up to 0.6 m from the goal, and run if that is over 15 m off.</summary>
    public ErrandParams()
    {
        ErrandParams settings;
        Native.acanim_default_errand_params(&settings).Check();
        this = settings;
    }
}

public readonly partial record struct Errand
{
    /// <summary>Goes to a point in the scene.</summary>
    public static Errand MoveTo(Vector3 point) => Of(MovementKind.MoveToPosition) with { Point = point };

    /// <summary>Goes to the object or target with this id, following it as it moves.</summary>
    public static Errand MoveTo(uint target) => Of(MovementKind.MoveToObject) with { Target = target };

    /// <summary>Turns to the object or target with this id.</summary>
    public static Errand TurnTo(uint target) => Of(MovementKind.TurnToObject) with { Target = target };

    /// <summary>Turns to a compass heading, in degrees.</summary>
    public static Errand TurnToHeading(float heading) => Of(MovementKind.TurnToHeading) with { Heading = heading };

    private static Errand Of(MovementKind kind) => new() { Kind = kind, Params = new() };
}

public readonly unsafe partial record struct Jump
{
    /// <summary>A jump that was charged to an extent from 0 to 1, with a load of burden over capacity.</summary>
    public Jump(float extent, uint skill, float load = 0) => (Extent, Skill, Load) = (extent, skill, load);

    /// <summary>The extent of a jump whose key was held for this long.</summary>
    public static float ExtentAfter(float seconds, bool dualWielding = false)
    {
        float extent;
        Native.acanim_jump_extent(seconds, dualWielding, &extent).Check();
        return extent;
    }
}
