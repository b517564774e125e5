// A client's animation and movement, whole. Copy this file; Program.cs stands in for a network, a
// keyboard and a screen.
using System.Numerics;
using Acanim;

namespace Client;

internal sealed class GameClient(Assets assets, double now) : IDisposable
{
    private readonly Ground _ground = new();

    public Scene Scene { get; } = new(assets, now);

    /// <summary>After a frame: draw each of its parts' meshes with the transform of the same index.</summary>
    public DrawList DrawList { get; } = new();

    /// <summary>Where your camera is. A frame may shift the whole scene, and this with it.</summary>
    public Vector3 Camera { get; set; }

    /// <summary>Bodies for your socket to send, each with its message's type.</summary>
    public Queue<(uint Type, ReadOnlyMemory<byte> Body)> Outgoing { get; } = new();

    /// <summary>Give this what each of the roster's calls returns.</summary>
    public void Heed(IReadOnlyList<Notice> notices)
    {
        foreach (var notice in notices)
        {
            if (notice.Kind == NoticeKind.Send)
            {
                Outgoing.Enqueue((notice.MessageType, notice.Body));
            }
            else if (notice.Kind == NoticeKind.Refused)
            {
                Console.Error.WriteLine(notice);
            }
        }
    }

    /// <summary>Afterwards the scene's events have the hooks, for sound and particles.</summary>
    public void Frame(double now)
    {
        if (Scene.Player is { } player)
        {
            // This keeps roots small, and so precise.
            Camera += Scene.Roster.FollowPlayer();
            Scene.SetViewer(player.State.Root.Origin);
        }
        Heed(Scene.Frame(now, _ground).Problems);
        Scene.Draw(DrawList);
    }

    public void Dispose() => Scene.Dispose();

    /// <summary>Your collision goes here. This is a hill that rises to the north.</summary>
    private sealed class Ground : IHost
    {
        public Contact Collide(in Move move) => Contact.Over(move.Wanted.Origin.Y / 20);
    }
}
