using System.Text.Json.Nodes;
using Acanim;
using Acanim.Ace;

namespace Checks;

/// <summary>Puts ACE's recorded queries to <see cref="MotionTable"/>, and compares the answers.</summary>
internal static class AceSuite
{
    private const uint Ready = 0x4100_0003;

    public static int Run(string corpus)
    {
        try
        {
            var queries = AceCorpus.Read(corpus);
            var failures = queries.GroupBy(query => query.Archive).SelectMany(Failures).ToList();
            failures.ForEach(failure => Console.WriteLine($"FAILED {failure}"));
            Console.WriteLine(queries.Count == 0
                ? $"{corpus} has no query of suite ace"
                : $"{queries.Count - failures.Count}/{queries.Count} of ACE's queries passed");
            return queries.Count > 0 && failures.Count == 0 ? 0 : 1;
        }
        catch (Exception error) when (error is FormatException or IOException or AcanimException)
        {
            Console.WriteLine($"can't read the corpus: {error.Message}");
            return 1;
        }
    }

    /// <summary>What is wrong with the answer to a query of the archive in use, or null.</summary>
    public static string? Fault(AceQuery query)
    {
        try
        {
            var answer = Ask(query);
            var agrees = query.Has("throws")
                // ACE refuses a table that repeats a key, so there is no number to match.
                ? query.Need("throws").ToString() == "ArgumentException"
                : query.Has("value") && Agrees(query.Fields["value"], answer);
            return agrees ? null : $"got {Show(answer)} for {query.Fields.ToJsonString()}";
        }
        catch (AcanimException error)
        {
            return query.Has("throws") ? null : error.Message;
        }
        catch (Exception error) when (error is FormatException or InvalidOperationException or OverflowException)
        {
            return error.Message;
        }
    }

    private static List<string> Failures(IGrouping<string, AceQuery> queries)
    {
        using var assets = Assets.Open(queries.Key);
        MotionTable.Use(assets);
        return queries.Select(query => Fault(query) is { } fault ? $"{query.Where}: {fault}" : null).OfType<string>().ToList();
    }

    private static object? Ask(AceQuery q) => q.Op switch
    {
        "length" => MotionTable.GetAnimationLength(q.Table, q.Stance, q.Motion, q.Speed),
        "length_from" => MotionTable.GetAnimationLength(q.Table, q.Stance, q.Current, q.Motion, q.Speed),
        "table_length" when q.Has("current") => MotionTable.Get(q.Table).GetAnimationLength(q.Stance, q.Motion, q.Current),
        "table_length" when q.Has("stance") => MotionTable.Get(q.Table).GetAnimationLength(q.Stance, q.Motion),
        "table_length" => MotionTable.Get(q.Table).GetAnimationLength(q.Motion),
        "cycle_length" => MotionTable.GetCycleLength(q.Table, q.Stance, q.Motion, q.Speed),
        "table_cycle_length" => MotionTable.Get(q.Table).GetCycleLength(q.Stance, q.Motion),
        "attack_frames" => MotionTable.GetAttackFrames(q.Table, q.Stance, q.Motion).Select(Row).ToArray<object>(),
        "run_speed" => MotionTable.GetRunSpeed(q.Table),
        "turn_speed" => MotionTable.GetTurnSpeed(q.Table),
        "has_link" => MotionTable.Get(q.Table).Links.GetValueOrDefault((q.Stance << 16) | (Ready & 0xFF_FFFF))?.ContainsKey(q.Motion),
        "has_default_script" => MotionTable.HasDefaultScript(q.Table, q.Motion, q.Stance),
        "final_position" => FinalPosition(q),
        _ => throw new FormatException($"unknown op `{q.Op}`"),
    };

    private static object[] Row((float time, AttackHook attackHook) frame)
    {
        var (direction, cone) = frame.attackHook;
        return [frame.time, (long)direction, (long)cone.PartIndex, cone.LeftX, cone.LeftY, cone.RightX, cone.RightY, cone.Radius, cone.Height];
    }

    private static object[] FinalPosition(AceQuery q)
    {
        if (q.Need("start").AsArray().Select(node => AceQuery.Real(node!)).ToArray() is not [var x, var y, var z, var qw, var qx, var qy, var qz])
        {
            throw new FormatException("`start` isn't seven numbers");
        }
        var start = new Acanim.Ace.Position { Cell = 1, Pos = new(x, y, z), Rotation = new(qx, qy, qz, qw) };
        var (table, scale) = (MotionTable.Get(q.Table), AceQuery.Real(q.Need("scale")));
        var end = q.Has("current")
            ? table.GetAnimationFinalPositionFromStart(start, scale, q.Current, q.Stance, q.Motion)
            : table.GetAnimationFinalPositionFromStart(start, scale, q.Motion);
        var same = ReferenceEquals(start, end);
        Expect.That(q.Has("throws") || (bool)q.Need("same") == same, $"`same` is {same}");
        Expect.Equal(same ? 1u : 0u, end.Cell);
        var (at, turn) = (end.Pos, end.Rotation);
        return [.. new[] { at.X, at.Y, at.Z, turn.W, turn.X, turn.Y, turn.Z }.Select(value => new Roughly(value))];
    }

    private static bool Agrees(JsonNode? expected, object? actual) => (expected, actual) switch
    {
        (null, null) => true,
        (JsonValue value, bool flag) => (bool)value == flag,
        (JsonValue value, long whole) => (long)value == whole,
        (JsonValue value, float real) => SameBits(AceQuery.Real(value), real),
        (JsonValue value, Roughly real) => real.IsNear(AceQuery.Real(value)),
        (JsonArray list, object[] items) => list.Count == items.Length && list.Zip(items, Agrees).All(agrees => agrees),
        _ => false,
    };

    private static bool SameBits(float expected, float actual) =>
        float.IsNaN(expected) ? float.IsNaN(actual) : BitConverter.SingleToInt32Bits(expected) == BitConverter.SingleToInt32Bits(actual);

    private static string Show(object? answer) => answer is object[] items ? $"[{string.Join(", ", items.Select(Show))}]" : $"{answer ?? "null"}";

    /// <summary>A number of a final position, which alone has a tolerance.</summary>
    private sealed record Roughly(float Value)
    {
        public bool IsNear(float expected) => Math.Abs(expected - Value) <= 1e-4 + (1e-5 * Math.Abs(expected));

        public override string ToString() => $"{Value}";
    }
}
