using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Acanim;

/// <summary>Passes the native library's requests for records on to a host's function.</summary>
internal static unsafe class HostRecords
{
    /// <summary>
    /// The library holds the function weakly, or a function that refers to its own assets would keep them from ever being
    /// collected. Each handle that may call it keeps it alive, as its <see cref="NativeHandle.Loader"/>.
    /// </summary>
    internal static RawRecordHost Of(Func<uint, byte[]?> read) => new()
    {
        User = (void*)GCHandle.ToIntPtr(GCHandle.Alloc(read, GCHandleType.WeakTrackResurrection)),
        Read = &Read,
        Release = &Release,
    };

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    private static void Read(void* user, uint id, RawReply* reply)
    {
        try
        {
            if (((Func<uint, byte[]?>)GCHandle.FromIntPtr((nint)user).Target!)(id) is { } record)
            {
                fixed (byte* start = record)
                {
                    Native.acanim_reply_record(reply, start, (nuint)record.Length).Check();
                }
            }
        }
        catch (Exception error)
        {
            // No exception may cross native code, so the call that wanted the record fails with its text.
            fixed (byte* reason = Calls.ToCString($"{error.GetType().Name}: {error.Message}".Replace('\0', ' ')))
            {
                _ = Native.acanim_reply_failure(reply, reason);
            }
        }
    }

    [UnmanagedCallersOnly(CallConvs = [typeof(CallConvCdecl)])]
    private static void Release(void* user) => GCHandle.FromIntPtr((nint)user).Free();
}
