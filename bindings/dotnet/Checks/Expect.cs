using System.Runtime.CompilerServices;
using Acanim;

namespace Checks;

internal static class Expect
{
    public static void That(bool holds, [CallerArgumentExpression(nameof(holds))] string failure = "")
    {
        if (!holds)
        {
            throw new InvalidOperationException(failure);
        }
    }

    public static void Equal<T>(T expected, T actual) =>
        That(EqualityComparer<T>.Default.Equals(expected, actual), $"expected {expected}, but got {actual}");

    public static void Near(double expected, double actual, double slack = 1e-3) =>
        That(Math.Abs(expected - actual) <= slack, $"expected about {expected}, but got {actual}");

    public static void Items<T>(T[] expected, IEnumerable<T> actual) =>
        That(expected.SequenceEqual(actual), $"expected [{string.Join(", ", expected)}], but got [{string.Join(", ", actual)}]");

    public static T Throws<T>(Action act)
        where T : Exception
    {
        try
        {
            act();
        }
        catch (T error)
        {
            return error;
        }
        throw new InvalidOperationException($"expected a {typeof(T).Name}");
    }

    public static AcanimException Fails(Status status, Action act)
    {
        var error = Throws<AcanimException>(act);
        Equal(status, error.Status);
        return error;
    }

    /// <summary>The managed bytes that this thread allocates meanwhile.</summary>
    public static long BytesOf(Action act)
    {
        var before = GC.GetAllocatedBytesForCurrentThread();
        act();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
