using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using System.Text;

namespace Acanim;

/// <summary>The ABI's conventions for errors, lists and text.</summary>
internal static unsafe class Calls
{
    internal delegate Status Filler<T>(T* items, nuint capacity, nuint* count)
        where T : unmanaged;

    internal delegate Status Maker<T>(T** made)
        where T : unmanaged;

    internal static void Check(this Status status)
    {
        if (status != Status.Ok)
        {
            Throw(status);
        }
    }

    /// <summary>Whether a call succeeded. Any failure but the expected one is thrown.</summary>
    internal static bool OkUnless(this Status status, Status expected)
    {
        if (status == expected)
        {
            return false;
        }
        status.Check();
        return true;
    }

    /// <summary>Gets a whole list, in one call if it is no longer than the guess.</summary>
    internal static T[] List<T>(Filler<T> fill, int guess = 0)
        where T : unmanaged
    {
        var items = new T[guess];
        while (true)
        {
            nuint count;
            bool fits;
            fixed (T* start = items)
            {
                fits = fill(start, (nuint)items.Length, &count).OkUnless(Status.ShortBuffer);
            }
            Array.Resize(ref items, checked((int)count));
            if (fits)
            {
                return items;
            }
        }
    }

    /// <summary>Has the library make a struct that owns arrays, copies it, and frees it.</summary>
    internal static TCopy Take<TRaw, TCopy>(Maker<TRaw> make, delegate*<TRaw*, Status> free, Func<TRaw, TCopy> copy)
        where TRaw : unmanaged
    {
        TRaw* made;
        make(&made).Check();
        try
        {
            return copy(*made);
        }
        finally
        {
            _ = free(made);
        }
    }

    internal static T[] Copy<T>(T* items, nuint count)
        where T : unmanaged => new ReadOnlySpan<T>(items, checked((int)count)).ToArray();

    /// <summary>Makes room in a reused array, with some to spare so that it seldom grows again.</summary>
    internal static void Reserve<T>(ref T[] items, int count)
    {
        if (items.Length < count)
        {
            items = new T[checked(count + (count / 2))];
        }
    }

    internal static byte[] ToCString(string text)
    {
        ArgumentNullException.ThrowIfNull(text);
        return text.Contains('\0')
            ? throw new ArgumentException("The text has a NUL in it.")
            : Encoding.UTF8.GetBytes(text + '\0');
    }

    internal static string FromCString(ReadOnlySpan<byte> text) => Encoding.UTF8.GetString(text[..^1]);

    internal static string FromCString(byte* text) => Marshal.PtrToStringUTF8((nint)text) ?? "";

    [DoesNotReturn]
    private static void Throw(Status status) =>
        throw new AcanimException(status, FromCString(Native.acanim_last_error()), Native.acanim_last_error_code());
}
