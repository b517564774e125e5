namespace Acanim.Graphics;

/// <summary>
/// Shows one Setup or mesh at the origin, at any keyframe of any animation. It needs no motion table and no clock. No hook
/// fires, and the root stays where it is. It is for one thread at a time.
/// </summary>
public sealed unsafe class Viewer : IGallery, IDisposable
{
    private readonly ViewerHandle _handle;

    /// <summary>A viewer that shows nothing yet.</summary>
    public Viewer(Assets assets)
    {
        ArgumentNullException.ThrowIfNull(assets);
        Native.acanim_viewer_new(assets.Handle, out var made).Check();
        _handle = assets.ShareLoader(made);
    }

    /// <summary>The number of keyframes in the animation, or 0 at rest.</summary>
    public int FrameCount
    {
        get
        {
            uint count;
            Native.acanim_viewer_frame_count(_handle, &count).Check();
            return (int)count;
        }
    }

    /// <summary>Shows a Setup or a bare mesh. All that was shown before is released, so forgotten records are read again.</summary>
    public void Show(uint id) => Native.acanim_viewer_show(_handle, id).Check();

    /// <summary>Dresses the Setup that is shown in garments, innermost first, in place of any earlier ones.</summary>
    public void Wear(params Garment[] garments)
    {
        ArgumentNullException.ThrowIfNull(garments);
        fixed (Garment* start = garments)
        {
            Native.acanim_viewer_wear(_handle, start, (nuint)garments.Length).Check();
        }
    }

    /// <summary>Goes to the start of an animation. With 0 the object is at rest.</summary>
    public void Play(uint animation) => Native.acanim_viewer_play(_handle, animation).Check();

    /// <summary>Poses the object at a keyframe, or between two. It loops, so 30 times the seconds plays it at the usual rate.</summary>
    public void Seek(double keyframe) => Native.acanim_viewer_seek(_handle, keyframe).Check();

    /// <summary>Lists the object's parts. The view's eye turns billboards, and sorts blended surfaces.</summary>
    public void Draw(Draws draws, View? view = null) => Draws.Fill(draws, view, _handle, &Native.acanim_viewer_draw);

    /// <summary>Takes the oldest release, or the oldest surface that is left out. Take them all after each <see cref="Show"/> or <see cref="Wear"/>.</summary>
    public bool NextEvent(out Happening happening) => NativeHandle.TakeEvent(_handle, &Native.acanim_viewer_next_event, out happening);

    /// <inheritdoc/>
    public Mesh GetMesh(uint id) => Mesh.Take(made => Native.acanim_viewer_mesh(_handle, id, made));

    /// <inheritdoc/>
    public Material GetMaterial(uint id)
    {
        Material material;
        Native.acanim_viewer_material(_handle, id, &material).Check();
        return material;
    }

    /// <inheritdoc/>
    public Image GetImage(uint id) => Image.Take(made => Native.acanim_viewer_image(_handle, id, made));

    /// <summary>Frees it.</summary>
    public void Dispose() => _handle.Dispose();
}
