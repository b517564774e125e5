using System.Reflection;

namespace Checks;

/// <summary>Runs each public method of each class whose name ends in Tests, on a new instance.</summary>
internal static class Runner
{
    /// <summary>A folder that has the sample archive, as CLIENT_PORTAL.DAT.</summary>
    public static string GameFolder { get; private set; } = "";

    public static int Run(string gameFolder)
    {
        GameFolder = gameFolder;
        var tests = typeof(Runner).Assembly.GetTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly))
            .ToList();
        var passed = tests.Count(Passes);
        Console.WriteLine($"{passed}/{tests.Count} C# tests passed");
        return passed == tests.Count && passed > 0 ? 0 : 1;
    }

    private static bool Passes(MethodInfo test)
    {
        try
        {
            using var fixture = test.IsStatic ? null : (IDisposable?)Activator.CreateInstance(test.DeclaringType!);
            test.Invoke(fixture, null);
            return true;
        }
        catch (TargetInvocationException error)
        {
            Console.WriteLine($"FAILED {test.DeclaringType!.Name}.{test.Name}: {error.InnerException}");
            return false;
        }
    }
}
