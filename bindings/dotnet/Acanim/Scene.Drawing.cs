using System.Numerics;

namespace Acanim;

public sealed unsafe partial class Scene
{
    /// <summary>Copies every pose into a list, in one call. Keep the list, and this allocates only when it has to grow.</summary>
    public void Draw(DrawList list) => Fill(list, default, all: true);

    /// <summary>The same for some objects only, such as those in view. Any without a pose are left out.</summary>
    public void Draw(DrawList list, ReadOnlySpan<ObjectKey> keys) => Fill(list, keys, all: false);

    /// <summary>Copies every pose into memory of your own, such as a mapped instance buffer.</summary>
    /// <returns>False if they don't fit. The counts then say how much room is needed.</returns>
    public bool TryDraw(
        Span<DrawnObject> objects, Span<DrawnPart> parts, Span<Matrix4x4> transforms, out int objectCount, out int partCount) =>
        TryFill(objects, parts, transforms, default, all: true, out objectCount, out partCount);

    /// <summary>Changes how objects are posed, and whether they glide from one step to the next.</summary>
    public void SetDrawing(PoseMode mode, bool betweenSteps) =>
        Native.acanim_scene_set_drawing(Handle, mode, betweenSteps).Check();

    /// <summary>Brings drawn roots and children up to date, after objects were moved between frames.</summary>
    public void Reconcile() => Native.acanim_scene_reconcile(Handle).Check();

    private void Fill(DrawList list, ReadOnlySpan<ObjectKey> keys, bool all)
    {
        ArgumentNullException.ThrowIfNull(list);
        int objects, parts;
        while (!TryFill(list.ObjectRoom, list.PartRoom, list.TransformRoom, keys, all, out objects, out parts))
        {
            list.Resize(objects, parts);
        }
        list.Resize(objects, parts);
    }

    private bool TryFill(
        Span<DrawnObject> objects,
        Span<DrawnPart> parts,
        Span<Matrix4x4> transforms,
        ReadOnlySpan<ObjectKey> keys,
        bool all,
        out int objectCount,
        out int partCount)
    {
        fixed (DrawnObject* firstObject = objects)
        fixed (DrawnPart* firstPart = parts)
        fixed (Matrix4x4* firstTransform = transforms)
        fixed (ObjectKey* firstKey = keys)
        {
            var list = new RawDrawList
            {
                Objects = firstObject,
                ObjectCapacity = (nuint)objects.Length,
                Parts = firstPart,
                Transforms = firstTransform,
                PartCapacity = (nuint)Math.Min(parts.Length, transforms.Length),
            };
            var status = all
                ? Native.acanim_scene_draw(Handle, &list)
                : Native.acanim_scene_draw_some(Handle, firstKey, (nuint)keys.Length, &list);
            (objectCount, partCount) = ((int)list.ObjectCount, (int)list.PartCount);
            return status.OkUnless(Status.ShortBuffer);
        }
    }
}
