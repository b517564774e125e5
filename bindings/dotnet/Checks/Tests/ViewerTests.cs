using System.Runtime.CompilerServices;
using Acanim;
using Acanim.Graphics;

namespace Checks.Tests;

internal sealed class ViewerTests : SceneFixture
{
    private const uint Animation = 0x0300_0F00;

    /// <summary>Checks that each batch fits its mesh and each image its size, and counts the batches with an image.</summary>
    internal static int CountImages(IGallery gallery, Draws draws) => draws.Batches.ToArray().Count(batch =>
    {
        var (mesh, material) = (gallery.GetMesh(batch.Mesh), gallery.GetMaterial(batch.Material));
        Expect.That(batch.FirstIndex + batch.IndexCount <= mesh.Indices.Length && mesh.Indices.Max() < mesh.Vertices.Length);
        Expect.Near(1, mesh.Vertices[^1].Normal.Length());
        var image = material.HasImage ? gallery.GetImage(material.Image) : null;
        Expect.That(image is null || (image.Width > 0 && image.Rgba.Length == 4 * image.Width * image.Height));
        return image is not null;
    });

    public void EveryListedRecordCanBeShownOrLoaded()
    {
        using var viewer = new Viewer(Assets);
        var (draws, setups) = (new Draws(), Assets.ListIds(0x0200_0000));
        Expect.That(setups.Contains(Sample.Human) && setups.SequenceEqual(setups.Order()));
        Expect.That(0 < setups.Sum(setup =>
        {
            viewer.Show(setup);
            viewer.Draw(draws);
            return CountImages(viewer, draws);
        }));
        Expect.That(viewer.NextEvent(out var first) && first.Kind is >= HappeningKind.MeshReleased and <= HappeningKind.ImageReleased);
        Expect.That(Assets.LoadMesh(Assets.ListIds(0x0100_0000)[0]).Sections is [{ IndexCount: > 0 }, ..]);
        Expect.That(Assets.LoadImage(Assets.ListIds(0x0600_0000)[0]).Rgba.Any(value => value > 0));
        Expect.That(Assets.LoadWave(Assets.ListIds(0x0A00_0000)[0]) is { IsMp3: false, File.Length: > 44 });
        Expect.Fails(Status.NotFound, () => Assets.LoadMesh(Sample.Human));
        Expect.Fails(Status.InvalidArgument, () => Assets.ListIds(0x7F00_0000));
    }

    public void SeekingGoesToTheSamePoseFromAnywhere()
    {
        using var viewer = new Viewer(Assets);
        var draws = new Draws();
        System.Numerics.Matrix4x4[] PoseAt(double keyframe)
        {
            viewer.Seek(keyframe);
            viewer.Draw(draws);
            return draws.Transforms.ToArray();
        }
        viewer.Show(Sample.Human);
        viewer.Play(Sample.Walk);
        var pose = PoseAt(10.5);
        Expect.That(!pose.SequenceEqual(PoseAt(20)));
        Expect.Items(pose, PoseAt(10.5 + viewer.FrameCount));
        Expect.Fails(Status.InvalidArgument, () => viewer.Seek(double.NaN));
    }

    public void GarmentsShowInTheirDyes()
    {
        using var viewer = new Viewer(Assets);
        var draws = new Draws();
        string PixelsIn(Garment[] garments)
        {
            viewer.Wear(garments);
            viewer.Draw(draws);
            var materials = draws.Batches.ToArray().Select(batch => viewer.GetMaterial(batch.Material));
            return string.Concat(materials.Where(it => it.HasImage).Select(it => Convert.ToHexString(viewer.GetImage(it.Image).Rgba)));
        }
        viewer.Show(Sample.Human);
        var robe = new Garment { Table = 0x1000_F001, HasTemplate = true, DyeTemplate = 2, HasShade = true, Shade = 0.5 };
        Garment[][] outfits = [[], [robe], [robe with { DyeTemplate = 14 }], []];
        Expect.Equal(3, outfits.Select(PixelsIn).Distinct().Count());
        Expect.That(Expect.Fails(Status.InvalidArgument, () => viewer.Wear(robe with { Shade = 50 })).Message.Contains("from 0 to 1"));
    }

    public static void AHostsRecordIsReadOnceUntilItIsForgotten()
    {
        var (frames, reads) = (3, 0);
        using var assets = Assets.FromRecords(id => id == Animation && ++reads > 0 ? EmptyAnimation(frames) : null);
        using var viewer = new Viewer(assets);
        viewer.Play(Animation);
        frames = 5;
        viewer.Play(Animation);
        Expect.Equal((3, 1), (viewer.FrameCount, reads));
        assets.Forget(Animation);
        viewer.Play(Animation);
        Expect.Equal((5, 2), (viewer.FrameCount, reads));
        Expect.That(assets.Contains(Animation) && !assets.Contains(Sample.Walk));
        Expect.Fails(Status.Refused, () => assets.ListIds(Animation));
    }

    public static void AHostsExceptionOrDamagedRecordIsNamed()
    {
        using var assets = Assets.FromRecords(id => id == Animation ? EmptyAnimation(3)[..^1] : throw new IOException("the disk is gone"));
        Expect.Fails(Status.BadData, () => assets.Preload(Animation));
        Expect.That(Expect.Fails(Status.Io, () => assets.Preload(Sample.Walk)).Message.Contains("the disk is gone"));
    }

    public static void AHostsFunctionIsKeptForAsLongAsItIsNeeded()
    {
        var (viewer, records) = ViewerOfDisposedAssets();
        GC.Collect();
        viewer.Play(Animation);
        viewer.Dispose();
        GC.Collect();
        Expect.That(!records.IsAlive);
    }

    public static void ForgottenAssetsAreCollectedThoughTheirFunctionRefersToThem()
    {
        var assets = AssetsThatReferToThemselves();
        GC.Collect();
        Expect.That(!assets.IsAlive);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference AssetsThatReferToThemselves()
    {
        Assets? assets = null;
        assets = Assets.FromRecords(_ => assets is null ? null : []);
        return new(assets);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static (Viewer, WeakReference) ViewerOfDisposedAssets()
    {
        var records = new Dictionary<uint, byte[]> { [Animation] = EmptyAnimation(3) };
        using var assets = Assets.FromRecords(id => records.GetValueOrDefault(id));
        return (new(assets), new(records));
    }

    /// <summary>The id, no flags, no parts, and for each keyframe no hooks.</summary>
    private static byte[] EmptyAnimation(int frames) =>
        [.. new[] { Animation, 0u, 0u, (uint)frames }.SelectMany(BitConverter.GetBytes), .. new byte[4 * frames]];
}
