using System.Numerics;
using Acanim;

namespace Checks.Tests;

/// <summary>A scene of the sample, with one human in it.</summary>
internal abstract class SceneFixture : IDisposable
{
    protected const uint Cell = 0xA9B4_0001;

    protected SceneFixture()
    {
        Scene = new(Assets);
        Human = Enter(HumanSpec with { Id = 1 });
    }

    protected static ObjectSpec HumanSpec => new(Sample.Human) { Table = Sample.HumanTable, Flags = ObjectFlags.Creature | ObjectFlags.Gravity };

    protected Assets Assets { get; } = Assets.OpenSample();

    protected Scene Scene { get; }

    protected SceneObject Human { get; }

    public void Dispose()
    {
        Scene.Dispose();
        Assets.Dispose();
    }

    protected SceneObject Enter(ObjectSpec spec, Vector3 origin = default)
    {
        var made = Scene.Create(spec);
        made.EnterWorld(new(origin));
        return made;
    }

    protected FrameReport Tick(IHost? host = null) => Scene.Frame(Scene.State.Now + (1.0 / 30), host);

    /// <summary>Returns the events of all the frames.</summary>
    protected List<SceneEvent> Run(double seconds, IHost? host = null)
    {
        List<SceneEvent> events = [];
        for (var frame = 0; frame < seconds * 30; frame++)
        {
            Expect.Items([], Tick(host).Problems);
            events.AddRange(Scene.Events);
        }
        return events;
    }

    protected DrawList Draw()
    {
        var list = new DrawList();
        Scene.Draw(list);
        return list;
    }
}
