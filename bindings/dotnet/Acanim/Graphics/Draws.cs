using System.Numerics;

namespace Acanim.Graphics;

public readonly partial record struct View
{
    /// <summary>A camera at <paramref name="eye"/>, with its view matrix times its projection.</summary>
    public View(Vector3 eye, Matrix4x4 viewProjection) => (Eye, ViewProjection) = (eye, viewProjection);
}

/// <summary>What is in view, ready for instancing. The next draw reuses its memory.</summary>
public sealed unsafe class Draws
{
    private Batch[] _batches = [];
    private Matrix4x4[] _transforms = [];
    private Instance[] _instances = [];
    private ObjectKey[] _objects = [];
    private Light[] _lights = [];
    private RawDrawCounts _count;

    /// <summary>The calls to make, in order: opaque ones, clipped ones, and then blended ones from far to near.</summary>
    public ReadOnlySpan<Batch> Batches => _batches.AsSpan(0, (int)_count.Batches);

    /// <summary>Each instance's transform from its mesh to the scene's space.</summary>
    public ReadOnlySpan<Matrix4x4> Transforms => _transforms.AsSpan(0, (int)_count.Instances);

    /// <summary>The rest of each instance.</summary>
    public ReadOnlySpan<Instance> Instances => _instances.AsSpan(0, (int)_count.Instances);

    /// <summary>The objects that the instances belong to. One with emitters is listed again for each of those.</summary>
    public ReadOnlySpan<ObjectKey> Objects => _objects.AsSpan(0, (int)_count.Objects);

    /// <summary>The lights that are on, and that reach into the view.</summary>
    public ReadOnlySpan<Light> Lights => _lights.AsSpan(0, (int)_count.Lights);

    internal static void Fill<T>(Draws draws, View? view, T handle, delegate*<T, View*, RawDrawArrays*, Status> draw)
    {
        ArgumentNullException.ThrowIfNull(draws);
        var camera = view ?? default;
        while (!draws.TryFill(view.HasValue ? &camera : null, handle, draw))
        {
            Calls.Reserve(ref draws._batches, (int)draws._count.Batches);
            Calls.Reserve(ref draws._transforms, (int)draws._count.Instances);
            Calls.Reserve(ref draws._instances, (int)draws._count.Instances);
            Calls.Reserve(ref draws._objects, (int)draws._count.Objects);
            Calls.Reserve(ref draws._lights, (int)draws._count.Lights);
        }
    }

    private bool TryFill<T>(View* view, T handle, delegate*<T, View*, RawDrawArrays*, Status> draw)
    {
        fixed (Batch* batches = _batches)
        fixed (Matrix4x4* transforms = _transforms)
        fixed (Instance* instances = _instances)
        fixed (ObjectKey* objects = _objects)
        fixed (Light* lights = _lights)
        {
            var arrays = new RawDrawArrays { Batches = batches, Transforms = transforms, Instances = instances, Objects = objects, Lights = lights };
            arrays.Capacity.Batches = (nuint)_batches.Length;
            arrays.Capacity.Instances = (nuint)Math.Min(_instances.Length, _transforms.Length);
            arrays.Capacity.Objects = (nuint)_objects.Length;
            arrays.Capacity.Lights = (nuint)_lights.Length;
            var fits = draw(handle, view, &arrays).OkUnless(Status.ShortBuffer);
            _count = arrays.Count;
            return fits;
        }
    }
}
