// The package's tests, suite `ace` and the benchmark, which `cargo xtask dotnet` runs.
using Checks;

return args switch
{
    ["tests"] => Runner.Run(),
    ["ace", var corpus] => AceSuite.Run(corpus),
    ["bench", var corpus] => Bench.Serve(corpus),
    _ => throw new ArgumentException("Give `tests`, `ace CORPUS` or `bench CORPUS`."),
};
