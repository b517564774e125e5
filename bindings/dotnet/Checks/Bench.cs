using System.Diagnostics;
using System.Globalization;
using Acanim;
using Acanim.Ace;

namespace Checks;

/// <summary>The C# side of `cargo xtask dotnet --bench`, which takes turns with it.</summary>
internal static class Bench
{
    private const int Passes = 5000;

    /// <summary>Answers each request with its nanoseconds each, its managed bytes, and a sum of what it made.</summary>
    public static int Serve(string corpus)
    {
        var archives = AceCorpus.Read(corpus)
            .Where(query => query.Op is "length" or "length_from" && query.Has("value"))
            .GroupBy(query => query.Archive, Length.Of)
            .Select(group => (Assets.Open(group.Key), group.ToArray()))
            .ToList();
        Crowd? crowd = null;
        (double, long, double) TimeFrames(string objects, string frames, IHost? host) =>
            (crowd ??= new(Number(objects))).Time(Number(frames), host);
        while (Console.ReadLine() is { } request)
        {
            var words = request.Split(' ');
            var (nanoseconds, bytes, sum) = words[0] switch
            {
                "lengths" => TimeLengths(archives),
                "frames" => TimeFrames(objects: words[1], frames: words[2], null),
                "collided-frames" => TimeFrames(objects: words[1], frames: words[2], new OpenWorld()),
                _ => throw new FormatException($"unknown request `{request}`"),
            };
            Console.WriteLine(FormattableString.Invariant($"[{nanoseconds}, {bytes}, {sum}]"));
        }
        crowd?.Dispose();
        return 0;
    }

    private static int Number(string text) => int.Parse(text, CultureInfo.InvariantCulture);

    private static (double, long, double) TimeLengths(List<(Assets, Length[])> archives)
    {
        var (elapsed, bytes, count, sum) = (TimeSpan.Zero, 0L, 0, 0.0);
        foreach (var (assets, queries) in archives)
        {
            MotionTable.Use(assets);
            Ask(queries);
            bytes += Expect.BytesOf(() =>
            {
                var start = Stopwatch.GetTimestamp();
                for (var pass = 0; pass < Passes; pass++)
                {
                    sum += Ask(queries);
                }
                elapsed += Stopwatch.GetElapsedTime(start);
            });
            count += Passes * queries.Length;
        }
        return (elapsed.TotalNanoseconds / count, bytes, sum);
    }

    /// <summary>Sums the answers' bits, since some aren't finite.</summary>
    private static int Ask(Length[] queries)
    {
        var sum = 0;
        foreach (var (table, stance, current, motion, speed) in queries)
        {
            sum += BitConverter.SingleToInt32Bits(current is { } from
                ? MotionTable.GetAnimationLength(table, stance, from, motion, speed)
                : MotionTable.GetAnimationLength(table, stance, motion, speed));
        }
        return sum;
    }

    private readonly record struct Length(uint Table, uint Stance, uint? Current, uint Motion, float Speed)
    {
        public static Length Of(AceQuery q) => new(q.Table, q.Stance, q.Has("current") ? q.Current : null, q.Motion, q.Speed);
    }

    private sealed class OpenWorld : IHost
    {
        public Contact Collide(in Move move) => Contact.At(move.Wanted, move.OnGround);
    }

    /// <summary>The same crowd as in `xtask/src/dotnet/bench.rs`.</summary>
    private sealed class Crowd : IDisposable
    {
        private readonly Scene _scene;
        private readonly DrawList _list = new();
        private double _now;

        public Crowd(int count)
        {
            using var assets = Assets.OpenSample();
            _scene = new(assets);
            var spec = new ObjectSpec(Sample.Human) { Table = Sample.HumanTable, Flags = ObjectFlags.Creature | ObjectFlags.Gravity };
            for (var index = 0; index < count; index++)
            {
                var human = _scene.Create(spec);
                human.EnterWorld(new() { Origin = new(index % 100, index / 100, 0) });
                ActiveMotion[] motions = (index % 4) switch
                {
                    0 => [],
                    1 => [new(MotionCommand.WalkForward, 1 + (index % 7 / 10f))],
                    2 => [new(MotionCommand.RunForward, 1 + (index % 11 / 10f))],
                    _ => [new(MotionCommand.RunForward, 1.5f), new(MotionCommand.TurnRight)],
                };
                Array.ForEach(motions, motion => human.Start(motion.Motion, motion.Speed));
            }
        }

        public (double, long, double) Time(int frames, IHost? host)
        {
            Run(frames / 4, host);
            var elapsed = TimeSpan.Zero;
            var bytes = Expect.BytesOf(() => elapsed = Run(frames, host));
            var sum = 0.0;
            foreach (var transform in _list.Transforms)
            {
                sum += transform.M41 + transform.M42 + transform.M43;
            }
            return (elapsed.TotalNanoseconds / (frames * _list.Parts.Length), bytes, sum);
        }

        public void Dispose() => _scene.Dispose();

        private TimeSpan Run(int frames, IHost? host)
        {
            var start = Stopwatch.GetTimestamp();
            for (var frame = 0; frame < frames; frame++)
            {
                _scene.Frame(_now += 1.0 / 120, host);
                _ = _scene.Events;
                _scene.Draw(_list);
            }
            return Stopwatch.GetElapsedTime(start);
        }
    }
}
