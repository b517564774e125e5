// The package's tests, the square's digest, suite `ace` and the benchmark, which `cargo xtask dotnet` runs.
using Checks;

return (args.ElementAtOrDefault(0), args.ElementAtOrDefault(1)) switch
{
    ("tests", { } sample) => Runner.Run(sample),
    ("square", null) => Square.PrintDigest(),
    ("ace", { } corpus) => AceSuite.Run(corpus),
    ("bench", { } corpus) => Bench.Serve(corpus),
    _ => throw new ArgumentException("Give `tests FOLDER`, `square`, `ace CORPUS` or `bench CORPUS`."),
};
