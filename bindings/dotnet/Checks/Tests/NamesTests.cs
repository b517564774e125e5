// A file of ACE's uses its own names freely, since stepping a body needs only Acanim.Server.
using Acanim.Server;
using ACE.Entity;
using ACE.Entity.Enum;

namespace Checks.Tests;

internal static class NamesTests
{
    public static void ABodyIsSteppedAmongAcesOwnNames()
    {
        using var assets = Acanim.Assets.OpenSample();
        using var body = new ServerBody(assets, new(Acanim.Sample.Human) { Table = Acanim.Sample.HumanTable });
        body.EnterWorld(new());
        body.Press((Acanim.MotionCommand)MotionCommand.RunForward);
        body.SetRunKey(true);
        while (body.Begin(1, out var step))
        {
            body.End(new() { Root = step.Wanted, OnGround = true });
        }
        Expect.That(new Position(new Frame(body.State.Common.Root.Origin.Y)).Frame.Y > 1);
        Expect.Equal(HoldKey.Run, (HoldKey)body.State.HoldKey);
    }
}
