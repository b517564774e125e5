using System.Numerics;
using Acanim;
using Acanim.Cases;

namespace Checks.Tests;

internal static class MatchingTests
{
    public static void EachHookMatchesOnlyItsOwnCase()
    {
        var hook = new Hook { Part = 1, DataId = 2, Emitter = 3, End = 4, Time = 5, Flag = true, Omega = Vector3.UnitZ, TextureVelocity = Vector2.UnitY };
        (HookKind Kind, object Case)[] table =
        [
            (HookKind.StopParticle, 3u),
            (HookKind.DestroyParticle, 3u),
            (HookKind.ReplaceObject, new MeshSwap(1, 2)),
            (HookKind.Scale, new Scaling(4, 5)),
            (HookKind.NoDraw, true),
            (HookKind.SetOmega, Vector3.UnitZ),
            (HookKind.SetLight, true),
            (HookKind.CallPes, new ScriptCall(2, 5)),
            (HookKind.DefaultScript, new DefaultScript(null)),
            (HookKind.DefaultScriptPart, new DefaultScript(1)),
            (HookKind.TextureVelocity, new Scrolling(null, Vector2.UnitY)),
            (HookKind.TextureVelocityPart, new Scrolling(1, Vector2.UnitY)),
        ];
        var cases = typeof(Hook).GetProperties().Where(it => it.Name.StartsWith("As", StringComparison.Ordinal)).ToList();
        foreach (var (kind, expected) in table)
        {
            Expect.Items([expected], cases.Select(it => it.GetValue(hook with { Kind = kind })).OfType<object>());
        }
    }
}
