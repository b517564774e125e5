using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Acanim;

/// <summary>The native library that this package runs on.</summary>
public static class Library
{
    /// <summary>Its release, such as "0.1.0".</summary>
    public static unsafe string Version => Calls.FromCString(Native.acanim_version());

    /// <summary>The version of its ABI, which rises whenever something is added.</summary>
    public static uint AbiVersion => Native.acanim_abi_version();

    /// <summary>The platforms for which this package has the library, such as "linux-x64 (glibc 2.34 or later)".</summary>
    public static string Platforms =>
        typeof(Library).Assembly.GetCustomAttributes<AssemblyMetadataAttribute>().Single(it => it.Key == "Platforms").Value ?? "";

    [ModuleInitializer]
    [SuppressMessage("Usage", "CA2255", Justification = "Any call may be the first that needs the library.")]
    internal static void ExplainAMissingLibrary() => NativeLibrary.SetDllImportResolver(typeof(Library).Assembly, Load);

    internal static void CheckVersion()
    {
        if (AbiVersion < Native.ABI_VERSION)
        {
            throw new NotSupportedException(
                $"acanim_capi {Version} has ABI {AbiVersion}, but this package needs {Native.ABI_VERSION}.");
        }
    }

    private static nint Load(string name, Assembly assembly, DllImportSearchPath? path)
    {
        try
        {
            return NativeLibrary.Load(name, assembly, path);
        }
        catch (DllNotFoundException error)
        {
            throw new DllNotFoundException(
                $"Acanim's native library, {name}, can't be loaded on {RuntimeInformation.RuntimeIdentifier}. This package has it for {Platforms}. "
                + "For another platform, run `cargo xtask dotnet` there.",
                error);
        }
    }
}
