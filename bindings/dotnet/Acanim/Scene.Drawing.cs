using System.Numerics;

namespace Acanim;

public sealed unsafe partial class Scene
{
    /// <summary>Poses every object into a list, in one call. Keep the list, and this allocates only when it has to grow.</summary>
    public void Draw(DrawList list) => Fill(list, default);

    /// <summary>The same for the objects that a camera may see; no other is posed.</summary>
    /// <param name="list">The list to fill.</param>
    /// <param name="viewProjection">The view matrix times the projection, in any convention of depth.</param>
    public void Draw(DrawList list, Matrix4x4 viewProjection) => Fill(list, new() { ViewProjection = &viewProjection });

    /// <summary>The same for some objects only, such as those in the cells that can be seen. Any without a pose are left out.</summary>
    public void Draw(DrawList list, ReadOnlySpan<ObjectKey> keys) => Fill(list, new() { Keys = keys, IsByKey = true });

    /// <summary>Poses every object into memory of your own, such as a mapped instance buffer.</summary>
    /// <returns>False if they don't fit. The counts then say how much room is needed.</returns>
    public bool TryDraw(
        Span<DrawnObject> objects, Span<DrawnPart> parts, Span<Matrix4x4> transforms, out int objectCount, out int partCount) =>
        TryFill(objects, parts, transforms, default, out objectCount, out partCount);

    /// <summary>The same for the objects that a camera may see.</summary>
    /// <returns>False if they don't fit. The counts then say how much room is needed.</returns>
    public bool TryDraw(
        Matrix4x4 viewProjection,
        Span<DrawnObject> objects,
        Span<DrawnPart> parts,
        Span<Matrix4x4> transforms,
        out int objectCount,
        out int partCount) =>
        TryFill(objects, parts, transforms, new() { ViewProjection = &viewProjection }, out objectCount, out partCount);

    /// <summary>Changes how objects are posed, and whether they glide from one step to the next.</summary>
    public void SetDrawing(PoseMode mode, bool betweenSteps) =>
        Native.acanim_scene_set_drawing(Handle, mode, betweenSteps).Check();

    /// <summary>Brings drawn roots and children up to date, after objects were moved between frames.</summary>
    public void Reconcile() => Native.acanim_scene_reconcile(Handle).Check();

    private void Fill(DrawList list, Selection selection)
    {
        ArgumentNullException.ThrowIfNull(list);
        int objects, parts;
        while (!TryFill(list.ObjectRoom, list.PartRoom, list.TransformRoom, selection, out objects, out parts))
        {
            list.Resize(objects, parts);
        }
        list.Resize(objects, parts);
    }

    private bool TryFill(
        Span<DrawnObject> objects,
        Span<DrawnPart> parts,
        Span<Matrix4x4> transforms,
        Selection selection,
        out int objectCount,
        out int partCount)
    {
        fixed (DrawnObject* firstObject = objects)
        fixed (DrawnPart* firstPart = parts)
        fixed (Matrix4x4* firstTransform = transforms)
        fixed (ObjectKey* firstKey = selection.Keys)
        {
            var list = new RawDrawList
            {
                Objects = firstObject,
                ObjectCapacity = (nuint)objects.Length,
                Parts = firstPart,
                Transforms = firstTransform,
                PartCapacity = (nuint)Math.Min(parts.Length, transforms.Length),
            };
            var status = selection.IsByKey ? Native.acanim_scene_draw_some(Handle, firstKey, (nuint)selection.Keys.Length, &list)
                : selection.ViewProjection != null ? Native.acanim_scene_draw_view(Handle, selection.ViewProjection, &list)
                : Native.acanim_scene_draw(Handle, &list);
            (objectCount, partCount) = ((int)list.ObjectCount, (int)list.PartCount);
            return status.OkUnless(Status.ShortBuffer);
        }
    }

    /// <summary>Which objects to draw. The default is all of them.</summary>
    private ref struct Selection
    {
        public Matrix4x4* ViewProjection;
        public ReadOnlySpan<ObjectKey> Keys;
        public bool IsByKey;
    }
}
