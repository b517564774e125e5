namespace Acanim;

/// <summary>The native library that this package runs on.</summary>
public static class Library
{
    /// <summary>Its release, such as "0.1.0".</summary>
    public static unsafe string Version => Calls.FromCString(Native.acanim_version());

    /// <summary>The version of its ABI, which rises whenever something is added.</summary>
    public static uint AbiVersion => Native.acanim_abi_version();

    internal static void CheckVersion()
    {
        if (AbiVersion < Native.ABI_VERSION)
        {
            throw new NotSupportedException(
                $"acanim_capi {Version} has ABI {AbiVersion}, but this package needs {Native.ABI_VERSION}.");
        }
    }
}
