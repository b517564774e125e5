namespace Acanim.Graphics;

/// <summary>Turns the ids in the draws into triangles, materials and pixels. Ask once for each, and keep it until an event releases it.</summary>
public interface IGallery
{
    /// <summary>The triangles of the mesh that a batch names.</summary>
    Mesh GetMesh(uint id);

    /// <summary>The material that a batch names.</summary>
    Material GetMaterial(uint id);

    /// <summary>The pixels of the image that a material names.</summary>
    Image GetImage(uint id);
}

/// <summary>Triangles whose front is counter-clockwise.</summary>
/// <param name="Vertices">The corners.</param>
/// <param name="Indices">Three for each triangle.</param>
/// <param name="Sections">The triangles, by the way in which they are drawn.</param>
public sealed record Mesh(Vertex[] Vertices, uint[] Indices, Section[] Sections)
{
    internal static unsafe Mesh Take(Calls.Maker<RawMesh> make) => Calls.Take(make, &Native.acanim_mesh_free, raw => new Mesh(
        Calls.Copy(raw.Vertices, raw.VertexCount), Calls.Copy(raw.Indices, raw.IndexCount), Calls.Copy(raw.Sections, raw.SectionCount)));
}

/// <summary>Pixels.</summary>
/// <param name="Width">In pixels.</param>
/// <param name="Height">In pixels.</param>
/// <param name="Rgba">Four bytes a pixel, in rows from the top. Alpha isn't premultiplied.</param>
public sealed record Image(int Width, int Height, byte[] Rgba)
{
    internal static unsafe Image Take(Calls.Maker<RawImage> make) => Calls.Take(
        make, &Native.acanim_image_free, raw => new Image((int)raw.Width, (int)raw.Height, Calls.Copy(raw.Rgba, 4 * raw.Width * raw.Height)));
}

/// <summary>A sound, as a file that any player opens.</summary>
/// <param name="File">The bytes of a .wav file, or of an .mp3 file.</param>
/// <param name="IsMp3">Whether it is an .mp3 file.</param>
public sealed record Wave(byte[] File, bool IsMp3)
{
    internal static unsafe Wave Take(Calls.Maker<RawWave> make) =>
        Calls.Take(make, &Native.acanim_wave_free, raw => new Wave(Calls.Copy(raw.File, raw.Length), raw.IsMp3));
}
