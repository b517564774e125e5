// The package's tests, suite `ace` and the benchmark, which `cargo xtask dotnet` runs.
using Checks;

return (args.ElementAtOrDefault(0), args.ElementAtOrDefault(1)) switch
{
    ("tests", null) => Runner.Run(),
    ("ace", { } corpus) => AceSuite.Run(corpus),
    ("bench", { } corpus) => Bench.Serve(corpus),
    _ => throw new ArgumentException("Give `tests`, `ace CORPUS` or `bench CORPUS`."),
};
