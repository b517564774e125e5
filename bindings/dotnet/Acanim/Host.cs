using System.Numerics;
using System.Runtime.CompilerServices;

namespace Acanim;

/// <summary>
/// The engine's physics, which a frame calls. Meanwhile any call on that scene throws, as Busy.
/// An exception from here comes out of <see cref="Scene.Frame"/>.
/// </summary>
public interface IHost
{
    /// <summary>Says where one step of one object really ends.</summary>
    Contact Collide(in Move move);

    /// <summary>An object has left the ground, at this velocity in its own axes.</summary>
    void Launch(ObjectKey key, Vector3 velocity)
    {
    }

    /// <summary>Whether something is inside an object that wants to stop being ethereal.</summary>
    bool IsOccupied(ObjectKey key) => false;

    /// <summary>Whether an object may be put at a position that it has failed to slide to.</summary>
    bool AcceptsSnap(ObjectKey key, Frame root) => true;
}

/// <summary>Endless level ground, with the game's gravity.</summary>
/// <param name="Height">The height of the ground.</param>
public sealed record LevelFloor(float Height = 0) : IHost
{
    /// <inheritdoc/>
    public Contact Collide(in Move move) => Contact.Over(Height);
}

public readonly partial record struct Contact
{
    /// <summary>The move ends at this root, which is on walkable ground or isn't.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Contact At(Frame root, bool onGround) => new() { Root = new(root.Origin, root.Rotation), OnGround = onGround };

    /// <summary>It moves as it wanted to, flight included, and follows or lands on ground of this height.</summary>
    public static Contact Over(float height) => new() { OverGround = true, Height = height };
}
