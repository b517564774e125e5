using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Acanim;

/// <summary>
/// Passes one frame's callbacks on to a host. No exception may cross native code, so the first is
/// kept for the frame to throw, and the host isn't called again.
/// </summary>
internal unsafe struct HostCall(IHost? host)
{
    private readonly IHost? _host = host;
    private ExceptionDispatchInfo? _thrown;

    /// <summary>The native host. It points to this value, which has to stay on the stack meanwhile.</summary>
    internal RawHost ToRaw() => _host switch
    {
        null => default,
        LevelFloor floor => new() { HasFloor = true, Floor = floor.Height },
        _ => new()
        {
            User = Unsafe.AsPointer(ref this),
            Collide = &Collide,
            Launch = &Launch,
            IsOccupied = &IsOccupied,
            AcceptsSnap = &AcceptsSnap,
        },
    };

    internal readonly void Rethrow() => _thrown?.Throw();

    private readonly IHost? Host => _thrown is null ? _host : null;

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    private static void Collide(void* user, Move* move, Contact* contact)
    {
        ref var call = ref Unsafe.AsRef<HostCall>(user);
        // Without an answer it stays put, rather than walk through a wall.
        *contact = Contact.At(move->Root, move->OnGround);
        try
        {
            *contact = call.Host?.Collide(in *move) ?? *contact;
        }
        catch (Exception error)
        {
            call._thrown = ExceptionDispatchInfo.Capture(error);
        }
    }

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    private static void Launch(void* user, ObjectKey key, Vector3* velocity)
    {
        ref var call = ref Unsafe.AsRef<HostCall>(user);
        try
        {
            call.Host?.Launch(key, *velocity);
        }
        catch (Exception error)
        {
            call._thrown = ExceptionDispatchInfo.Capture(error);
        }
    }

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    private static void IsOccupied(void* user, ObjectKey key, bool* occupied)
    {
        ref var call = ref Unsafe.AsRef<HostCall>(user);
        // Without an answer it stays ethereal, and asks again later.
        *occupied = true;
        try
        {
            *occupied = call.Host?.IsOccupied(key) ?? true;
        }
        catch (Exception error)
        {
            call._thrown = ExceptionDispatchInfo.Capture(error);
        }
    }

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    private static void AcceptsSnap(void* user, ObjectKey key, Frame* root, bool* accepted)
    {
        ref var call = ref Unsafe.AsRef<HostCall>(user);
        *accepted = false;
        try
        {
            *accepted = call.Host?.AcceptsSnap(key, *root) ?? false;
        }
        catch (Exception error)
        {
            call._thrown = ExceptionDispatchInfo.Capture(error);
        }
    }
}
