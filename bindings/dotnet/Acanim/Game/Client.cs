using System.Numerics;

namespace Acanim.Game;

/// <summary>
/// A game client's animation, movement, looks and sounds. It takes a server's whole messages, the player's keys and the
/// time, and gives what to draw, what happened and what to send. It is for one thread at a time.
/// </summary>
/// <remarks>
/// It draws smoothly, runs unless the walk key is held, reports the player's position when that is due, and forgets
/// objects that have been out of range. After logging off, make a new one.
/// </remarks>
public sealed unsafe class Client : IGallery, IDisposable
{
    /// <summary>A client that knows no objects yet, at your clock's time <paramref name="now"/>, in seconds.</summary>
    public Client(Assets assets, double now = 0)
    {
        ArgumentNullException.ThrowIfNull(assets);
        Native.acanim_client_new(assets.Handle, now, out var made).Check();
        Scene = new(assets.ShareLoader(made));
    }

    private Client(Scene scene) => Scene = scene;

    /// <summary>Its objects, to read or to change between frames. Run frames with <see cref="Frame"/>, and not the scene's.</summary>
    public Scene Scene { get; }

    private SceneHandle Handle => Scene.Handle;

    /// <summary>A client that plays on exactly as a saved one would have.</summary>
    /// <exception cref="AcanimException">The bytes are damaged, or the assets don't fit them.</exception>
    public static Client Load(Assets assets, ReadOnlySpan<byte> bytes) => new(Scene.Load(assets, bytes));

    /// <summary>Takes a whole message from the server, from its opcode on. Give it every message.</summary>
    /// <returns>What is left of it for you.</returns>
    /// <exception cref="AcanimException">The bytes are wrong. Nothing changes, and the client can go on.</exception>
    public Received Receive(ReadOnlySpan<byte> message)
    {
        Received received;
        fixed (byte* start = message)
        {
            Native.acanim_client_receive(Handle, start, (nuint)message.Length, &received).Check();
        }
        return received;
    }

    /// <summary>Takes something that the player does. Keys that come before the player is described are kept.</summary>
    public void Input(Input input)
    {
        var raw = input.Raw;
        Native.acanim_client_input(Handle, &raw).Check();
    }

    /// <summary>Turns the player to its right, as mouse-look does.</summary>
    /// <exception cref="AcanimException">The player hasn't been described.</exception>
    public void TurnBy(float degrees) => Native.acanim_client_turn_by(Handle, degrees).Check();

    /// <summary>Sends one of your own actions. One counter numbers yours and the client's, so it comes back as an event to send.</summary>
    public void SendAction(uint type, ReadOnlySpan<byte> body = default)
    {
        fixed (byte* start = body)
        {
            Native.acanim_client_send_action(Handle, type, start, (nuint)body.Length).Check();
        }
    }

    /// <summary>Runs a frame.</summary>
    /// <param name="now">Your clock's time, in seconds.</param>
    /// <param name="host">Your collision. Without it, each object's floor is where the server last had it on the ground.</param>
    public void Frame(double now, IHost? host = null)
    {
        var call = new HostCall(host);
        var raw = call.ToRaw();
        var status = Native.acanim_client_frame(Handle, now, host is null ? null : &raw);
        call.Rethrow();
        status.Check();
        Scene.Weigh(Handle);
    }

    /// <summary>Takes the oldest event, if there is one. Take them all after each frame.</summary>
    public bool NextEvent(out Happening happening) => NativeHandle.TakeEvent(Handle, &Native.acanim_client_next_event, out happening);

    /// <summary>Lists the dressed parts, the particles and the lights that a view may see. No other object is posed.</summary>
    /// <param name="draws">The lists to fill. Keep them, and this allocates only when they have to grow.</param>
    /// <param name="view">The camera. Without it everything is seen, in full detail.</param>
    public void Draw(Draws draws, View? view = null) => Draws.Fill(draws, view, Handle, &Native.acanim_client_draw);

    /// <summary>Says from where sounds are heard, and emitters are near. With null, as at first, that is where the player is.</summary>
    public void SetCamera(Vector3? camera)
    {
        var at = camera ?? default;
        Native.acanim_client_set_camera(Handle, camera.HasValue ? &at : null).Check();
    }

    /// <summary>Says whether objects over 96 m from the player are animated too. At first they aren't.</summary>
    public void SetStepsFarObjects(bool on) => Native.acanim_client_set_steps_far_objects(Handle, on).Check();

    /// <summary>Where an object is, as the server would name the place, or null if it isn't in the world.</summary>
    public Position? PositionOf(uint id)
    {
        Position position;
        return Native.acanim_client_position(Handle, id, &position).OkUnless(Status.NoSuchObject) ? position : null;
    }

    /// <inheritdoc/>
    public Mesh GetMesh(uint id) => Mesh.Take(made => Native.acanim_client_mesh(Handle, id, made));

    /// <inheritdoc/>
    public Material GetMaterial(uint id)
    {
        Material material;
        Native.acanim_client_material(Handle, id, &material).Check();
        return material;
    }

    /// <inheritdoc/>
    public Image GetImage(uint id) => Image.Take(made => Native.acanim_client_image(Handle, id, made));

    /// <summary>The wave that a sound names.</summary>
    public Wave GetWave(uint id) => Wave.Take(made => Native.acanim_client_wave(Handle, id, made));

    /// <summary>Its state, as bytes that every later release can load. Events and particles aren't saved.</summary>
    public byte[] Save() => Scene.Save();

    /// <summary>A copy of its state, which can be rewound to any number of times.</summary>
    public Checkpoint TakeCheckpoint() => Scene.TakeCheckpoint();

    /// <summary>Takes a checkpoint in the memory of an old one.</summary>
    public void TakeCheckpoint(Checkpoint into) => Scene.TakeCheckpoint(into);

    /// <summary>Goes back to one of its checkpoints. Events follow for the objects that are gone, back or changed.</summary>
    public void Rewind(Checkpoint checkpoint) => Scene.Rewind(checkpoint);

    /// <summary>Frees it, with its scene.</summary>
    public void Dispose() => Scene.Dispose();
}
