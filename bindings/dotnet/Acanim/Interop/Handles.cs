using System.Runtime.InteropServices;

namespace Acanim;

// The runtime counts a handle's users during each call, so one that is disposed of meanwhile, by a
// callback or by another thread, is only freed when the call is over.
internal abstract class NativeHandle() : SafeHandle(0, ownsHandle: true)
{
    /// <summary>About what one human takes, in a scene, in a checkpoint or alone.</summary>
    internal const long BytesOfAnObject = 4200;

    private long _weight;

    /// <summary>The host's function that gives this its records, if any. Native code holds that only weakly.</summary>
    internal Func<uint, byte[]?>? Loader { get; set; }

    public sealed override bool IsInvalid => handle == 0;

    /// <summary>Tells the collector about how much native memory it would get back by freeing this.</summary>
    internal void Weigh(long bytes)
    {
        // A crowd changes a little in each frame, and the collector needs only a rough figure.
        if (Math.Abs(bytes - _weight) <= _weight / 4)
        {
            return;
        }
        NativeMemoryPressure.Add(bytes - Interlocked.Exchange(ref _weight, bytes));
    }

    /// <summary>Takes an event, and copies its data before another thread can take the next one or free the handle.</summary>
    internal static unsafe bool TakeEvent<T>(T owner, delegate*<T, RawHappening*, Status> next, out Happening happening)
        where T : NativeHandle
    {
        var isHeld = false;
        try
        {
            owner.DangerousAddRef(ref isHeld);
            lock (owner)
            {
                RawHappening raw;
                next(owner, &raw).Check();
                happening = new(in raw);
                return raw.Kind != HappeningKind.None;
            }
        }
        finally
        {
            if (isHeld)
            {
                owner.DangerousRelease();
            }
        }
    }

    protected sealed override bool ReleaseHandle()
    {
        Weigh(0);
        Loader = null;
        return Free() == Status.Ok;
    }

    protected abstract Status Free();
}

internal sealed class AssetsHandle : NativeHandle
{
    protected override Status Free() => Native.acanim_assets_free(handle);
}

internal sealed class SceneHandle : NativeHandle
{
    protected override Status Free() => Native.acanim_scene_free(handle);
}

internal sealed class CheckpointHandle : NativeHandle
{
    protected override Status Free() => Native.acanim_checkpoint_free(handle);
}

internal sealed class TimingHandle : NativeHandle
{
    protected override Status Free() => Native.acanim_timing_free(handle);
}

internal sealed class AceTableHandle : NativeHandle
{
    protected override Status Free() => Native.acanim_ace_free(handle);
}

internal sealed class BodyHandle : NativeHandle
{
    protected override Status Free() => Native.acanim_body_free(handle);
}

internal sealed class ViewerHandle : NativeHandle
{
    protected override Status Free() => Native.acanim_viewer_free(handle);
}
