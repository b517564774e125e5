using System.Runtime.InteropServices;

namespace Acanim;

// The runtime counts a handle's users during each call, so one that is disposed of meanwhile, by a
// callback or by another thread, is only freed when the call is over.
internal abstract class NativeHandle() : SafeHandle(0, ownsHandle: true)
{
    public sealed override bool IsInvalid => handle == 0;
}

internal sealed class AssetsHandle : NativeHandle
{
    protected override bool ReleaseHandle() => Native.acanim_assets_free(handle) == Status.Ok;
}

internal sealed class SceneHandle : NativeHandle
{
    protected override bool ReleaseHandle() => Native.acanim_scene_free(handle) == Status.Ok;
}

internal sealed class CheckpointHandle : NativeHandle
{
    protected override bool ReleaseHandle() => Native.acanim_checkpoint_free(handle) == Status.Ok;
}

internal sealed class TimingHandle : NativeHandle
{
    protected override bool ReleaseHandle() => Native.acanim_timing_free(handle) == Status.Ok;
}

internal sealed class AceTableHandle : NativeHandle
{
    protected override bool ReleaseHandle() => Native.acanim_ace_free(handle) == Status.Ok;
}
