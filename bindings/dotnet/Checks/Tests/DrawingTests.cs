using System.Numerics;
using Acanim;

namespace Checks.Tests;

internal sealed class DrawingTests : SceneFixture
{
    public void TransformsAreThoseOfSystemNumerics()
    {
        var door = Scene.Create(new(Sample.Door));
        door.EnterWorld(new(new(10, 20, 0), heading: 90));
        Tick();
        var list = Draw();
        var drawn = list.Objects[1];
        Expect.That(drawn is { FirstPart: 34, PartCount: 5, Scale: 1 } && drawn.Key == door.Key);
        Expect.Equal(door.ListParts()[0].Mesh, list.PartsOf(drawn)[0].Mesh);
        // The hinge is half a metre to the door's left, and the door faces east.
        var point = Vector3.Transform(Vector3.UnitY, list.TransformsOf(drawn)[0]);
        Expect.Near(0, Vector3.Distance(new(11, 20.5f, 0), point));
    }

    public void ShortSpansSayHowMuchIsNeeded()
    {
        Tick();
        Expect.That(!Scene.TryDraw(new DrawnObject[1], new DrawnPart[34], new Matrix4x4[33], out var objects, out var parts));
        Expect.Equal((1, 34), (objects, parts));
        var transforms = new Matrix4x4[parts];
        Expect.That(Scene.TryDraw(new DrawnObject[objects], new DrawnPart[parts], transforms, out _, out _));
        Expect.Items(Draw().Transforms.ToArray(), transforms);
    }

    public void AHeldSwordIsInTheHand()
    {
        var sword = Scene.Create(new(Sample.Sword));
        sword.AttachTo(Human, Locations.RightHand, Placements.RightHandCombat);
        Expect.Fails(Status.NotPosed, () => sword.PartInWorld(0));
        Tick();
        Human.SetRoot(new(new Vector3(5, 0, 0)));
        Scene.Reconcile();
        var list = new DrawList();
        Scene.Draw(list, [sword.Key]);
        Expect.Equal(3, list.Parts.Length);
        Expect.Near(0, Vector3.Distance(Human.PartInWorld(Sample.RightHand).Origin, list.Objects[0].Root.Origin), 0.2);
        Expect.That(list.Objects[0].Root.Origin.X > 5 && sword.State.Parent == Human.Key);
        Expect.Items([sword], Human.ListChildren());
        sword.Detach();
        Expect.Items([], Human.ListChildren());
    }

    public void PartsAreSwappedAndLeftOut()
    {
        Human.SetParts(Human.ListParts().AsSpan(0, 4));
        Human.SetPartMesh(0, 0x0100_0777);
        Human.SetPartAvailable(1, false);
        Human.SetPartNoDraw(2, true);
        Human.SetTranslucency(0.25f);
        Tick();
        Expect.Items([0u, 3u], Draw().Parts.ToArray().Select(part => part.Index));
        Expect.That(Draw().Parts[0] is { Mesh: 0x0100_0777, Translucency: 0.25f });
        Human.SetNoDraw(true);
        Expect.Equal(0, Draw().Parts.Length);
    }

    public void ScriptsFadeIt()
    {
        Human.PlayScript(Sample.FadeOut);
        Run(0.4);
        Expect.Near(0.5, Draw().Parts[0].Translucency, 0.1);
        Human.SetScriptTable(Sample.HumanScripts);
        Human.SetDefaultScript(ScriptTypes.Hide);
        Expect.Equal(Sample.FadeIn, Human.PlayScriptType(ScriptTypes.Unhide));
        Expect.Equal(Sample.FadeOut, Human.PlayDefaultScript());
    }

    public void ACameraSeesWhatIsInFrontOfIt()
    {
        var behind = Enter(HumanSpec, new(0, -20, 0));
        Tick();
        var (list, eye) = (new DrawList(), new Vector3(0, -10, 1));
        var projection = Matrix4x4.CreatePerspectiveFieldOfView(1, 1, 0.1f, 100);
        foreach (var (way, seen) in new[] { (Vector3.UnitY, Human), (-Vector3.UnitY, behind) })
        {
            var camera = Matrix4x4.CreateLookTo(eye, way, Vector3.UnitZ) * projection;
            Scene.Draw(list, camera);
            Expect.Items([seen.Key], list.Objects.ToArray().Select(drawn => drawn.Key));
            Expect.That(!Scene.TryDraw(camera, [], [], [], out _, out var parts) && parts == 34);
        }
    }

    public void ATurnShowsAtOnceAndKeepsTheGlide()
    {
        Human.Start(MotionCommand.RunForward);
        Run(1);
        var (before, rotation) = (Draw().Objects[0].Root, Quaternion.CreateFromAxisAngle(Vector3.UnitZ, 0.1f));
        Human.Turn(rotation);
        Scene.Frame(Scene.State.Now + 0.01);
        var after = Draw().Objects[0].Root;
        Expect.Near(1, Quaternion.Dot(rotation, after.Rotation));
        Expect.Near(0.04, Vector3.Distance(before.Origin, after.Origin), 0.001);
    }

    public void WithoutSmoothingItIsDrawnWhereItsStepLeftIt()
    {
        Scene.SetDrawing(PoseMode.Blended, betweenSteps: false);
        Human.Start(MotionCommand.RunForward);
        Run(1);
        Expect.Equal(Human.State.Root, Draw().Objects[0].Root);
    }

    public void BetweenStepsItGlides()
    {
        Human.Start(MotionCommand.RunForward);
        Run(1);
        var before = Draw().Objects[0];
        Expect.That(!Scene.Frame(Scene.State.Now + 0.01).Ticked);
        var after = Draw().Objects[0];
        Expect.That(after.Root.Origin.Y > before.Root.Origin.Y && after.Version > before.Version);
    }

    public void ASteadyFrameAllocatesNothing()
    {
        Human.Start(MotionCommand.RunForward);
        var (list, host, events) = (new DrawList(), new Slope(), 0);
        Action frames = () =>
        {
            for (var frame = 0; frame < 90; frame++)
            {
                Tick(host);
                events += Scene.Events.Length;
                Scene.Draw(list);
            }
        };
        frames();
        events = 0;
        Expect.Equal(0, Expect.BytesOf(frames));
        Expect.That(events > 0);
    }

    private sealed class Slope : IHost
    {
        public Contact Collide(in Move move) => Contact.Over(move.Wanted.Origin.Y / 10);
    }
}
