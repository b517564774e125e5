using System.Numerics;

namespace Acanim.Ace;

/// <summary>A blow in an animation.</summary>
/// <param name="Direction">It fires in play forwards with 1, backwards with -1, and either way with 0.</param>
/// <param name="AttackCone">What it hits.</param>
public sealed record AttackHook(int Direction, AttackCone AttackCone)
{
    /// <summary>The hook as an animation stores it, from which ACE's own class can be read.</summary>
    public byte[] ToBytes()
    {
        using var bytes = new MemoryStream();
        using var writer = new BinaryWriter(bytes);
        var (part, leftX, leftY, rightX, rightY, radius, height) = AttackCone;
        writer.Write((uint)HookKind.Attack);
        writer.Write(Direction);
        writer.Write(part);
        Array.ForEach([leftX, leftY, rightX, rightY, radius, height], writer.Write);
        return bytes.ToArray();
    }
}

/// <summary>What a blow hits.</summary>
/// <param name="PartIndex">The part that strikes.</param>
/// <param name="LeftX">The x of its left edge.</param>
/// <param name="LeftY">The y of its left edge.</param>
/// <param name="RightX">The x of its right edge.</param>
/// <param name="RightY">The y of its right edge.</param>
/// <param name="Radius">How far it reaches.</param>
/// <param name="Height">How high it is.</param>
public sealed record AttackCone(uint PartIndex, float LeftX, float LeftY, float RightX, float RightY, float Radius, float Height);

/// <summary>One link of a table.</summary>
/// <param name="Anims">Its clips.</param>
/// <param name="Velocity">Its velocity, or zero.</param>
/// <param name="Omega">Its turning, or zero.</param>
public sealed record MotionData(IReadOnlyList<AnimData> Anims, Vector3 Velocity, Vector3 Omega);

/// <summary>A place that a query changes, under the names of ACE's own.</summary>
public sealed class Position
{
    /// <summary>Its cell.</summary>
    public uint Cell { get; set; }

    /// <summary>Its origin.</summary>
    public Vector3 Pos { get; set; }

    /// <summary>Its rotation.</summary>
    public Quaternion Rotation { get; set; } = Quaternion.Identity;
}
