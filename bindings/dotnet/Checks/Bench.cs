using System.Diagnostics;
using System.Globalization;
using Acanim;
using Acanim.Ace;
using Acanim.Server;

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
        Dictionary<string, Herd> herds = [];
        (double, long, double) TimeFrames(string objects, string frames, IHost? host) =>
            (crowd ??= new(Number(objects))).Time(Number(frames), host);
        while (Console.ReadLine() is { } request)
        {
            var words = request.Split(' ');
            var (nanoseconds, bytes, sum) = words[0] switch
            {
                "lengths" => TimeLengths(archives),
                "steps" => (herds.GetValueOrDefault(words[1]) ?? (herds[words[1]] = new(Number(words[1])))).Time(),
                "frames" => TimeFrames(objects: words[1], frames: words[2], null),
                "collided-frames" => TimeFrames(objects: words[1], frames: words[2], new OpenWorld()),
                _ => throw new FormatException($"unknown request `{request}`"),
            };
            Console.WriteLine(FormattableString.Invariant($"[{nanoseconds}, {bytes}, {sum}]"));
        }
        crowd?.Dispose();
        return 0;
    }

    private static ObjectSpec Creature => new(Sample.Human) { Table = Sample.HumanTable, Flags = ObjectFlags.Creature | ObjectFlags.Gravity };

    private static ActiveMotion[] MotionsOf(int index) => (index % 4) switch
    {
        0 => [],
        1 => [new(MotionCommand.WalkForward, 1 + (index % 7 / 10f))],
        2 => [new(MotionCommand.RunForward, 1 + (index % 11 / 10f))],
        _ => [new(MotionCommand.RunForward, 1.5f), new(MotionCommand.TurnRight)],
    };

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

    /// <summary>A server's creatures, which move as the crowd does. The first one runs.</summary>
    private sealed class Herd
    {
        private const int StepsInATurn = 200_000;

        private readonly ServerBody[] _bodies;
        private double _now;

        public Herd(int count)
        {
            using var assets = Assets.OpenSample();
            _bodies = [.. Enumerable.Range(0, count).Select(_ => new ServerBody(assets, Creature))];
            for (var index = 0; index < count; index++)
            {
                var body = _bodies[index];
                body.EnterWorld(Frame.Identity);
                Array.ForEach(MotionsOf(index + 2), motion => body.Press(motion.Motion, motion.Speed));
            }
        }

        /// <summary>Its sum is the number of events.</summary>
        public (double, long, double) Time()
        {
            var (elapsed, events) = (TimeSpan.Zero, 0);
            var bytes = Expect.BytesOf(() =>
            {
                var start = Stopwatch.GetTimestamp();
                events = Run(ticks: StepsInATurn / _bodies.Length);
                elapsed = Stopwatch.GetElapsedTime(start);
            });
            return (elapsed.TotalNanoseconds / StepsInATurn, bytes, events);
        }

        private int Run(int ticks)
        {
            var events = 0;
            for (var tick = 0; tick < ticks; tick++)
            {
                _now += 1.0 / 30;
                foreach (var body in _bodies)
                {
                    while (body.Begin(_now, out var step))
                    {
                        body.End(Contact.At(step.Wanted, step.OnGround));
                    }
                    while (body.NextEvent(out _))
                    {
                        events++;
                    }
                }
            }
            return events;
        }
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
            for (var index = 0; index < count; index++)
            {
                var human = _scene.Create(Creature);
                human.EnterWorld(new() { Origin = new(index % 100, index / 100, 0) });
                Array.ForEach(MotionsOf(index), motion => human.Start(motion.Motion, motion.Speed));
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
