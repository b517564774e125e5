using System.Numerics;

namespace Acanim;

/// <summary>What to draw, as of the latest <see cref="Scene.Draw(DrawList)"/>. The next one reuses its memory.</summary>
public sealed class DrawList
{
    private DrawnObject[] _objects = [];
    private DrawnPart[] _parts = [];
    private Matrix4x4[] _transforms = [];
    private int _objectCount;
    private int _partCount;

    /// <summary>Each object that has a pose.</summary>
    public ReadOnlySpan<DrawnObject> Objects => _objects.AsSpan(0, _objectCount);

    /// <summary>Each part, object by object.</summary>
    public ReadOnlySpan<DrawnPart> Parts => _parts.AsSpan(0, _partCount);

    /// <summary>Each part's transform from its mesh to the scene's space, ready for an instance buffer.</summary>
    public ReadOnlySpan<Matrix4x4> Transforms => _transforms.AsSpan(0, _partCount);

    internal Span<DrawnObject> ObjectRoom => _objects;

    internal Span<DrawnPart> PartRoom => _parts;

    internal Span<Matrix4x4> TransformRoom => _transforms;

    /// <summary>One object's parts.</summary>
    public ReadOnlySpan<DrawnPart> PartsOf(in DrawnObject drawn) => Parts.Slice((int)drawn.FirstPart, (int)drawn.PartCount);

    /// <summary>The transforms of one object's parts.</summary>
    public ReadOnlySpan<Matrix4x4> TransformsOf(in DrawnObject drawn) =>
        Transforms.Slice((int)drawn.FirstPart, (int)drawn.PartCount);

    internal void Resize(int objects, int parts)
    {
        Calls.Reserve(ref _objects, objects);
        Calls.Reserve(ref _parts, parts);
        Calls.Reserve(ref _transforms, parts);
        (_objectCount, _partCount) = (objects, parts);
    }
}
