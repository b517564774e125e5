// A file of ACE's can import all of Acanim, if it says which it means of each name that both have and that it uses.
using Acanim;
using ACE.Entity.Enum;
using MotionCommand = ACE.Entity.Enum.MotionCommand;

namespace Checks.Tests;

internal static class AliasTests
{
    public static void AnAliasSettlesANameThatAceHasToo()
    {
        using var assets = Assets.OpenSample();
        using var scene = new Scene(assets);
        var human = scene.Create(new(Sample.Human) { Table = Sample.HumanTable });
        human.EnterWorld(new());
        human.Start((Acanim.MotionCommand)MotionCommand.RunForward);
        Expect.Equal(MotionCommand.RunForward, (MotionCommand)human.State.Cycle.Motion);
        Expect.Equal(MotionStance.NonCombat, (MotionStance)human.State.Stance);
    }
}
