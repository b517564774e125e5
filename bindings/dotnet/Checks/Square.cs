using System.Numerics;
using System.Runtime.InteropServices;
using Acanim;
using Acanim.Game;
using Acanim.Graphics;

namespace Checks;

/// <summary>Works out the digest of `xtask/digest/src/square.rs`, which has to be Rust's.</summary>
internal sealed class Square
{
    private uint _hash = 0x811C_9DC5;

    public static int PrintDigest()
    {
        using var assets = Assets.OpenSample();
        using var client = new Client(assets);
        var (socket, draws, digest) = (TownSquare.Messages(), new Draws(), new Square());
        var view = new View(new(100, 90, 4), Matrix4x4.CreateScale(1f / 512));
        for (var frame = 0; frame < 13 * 60; frame++)
        {
            while (socket.TryPeek(out var message) && message.Time <= frame / 60.0)
            {
                client.Receive(socket.Dequeue().Bytes);
            }
            client.Frame(frame / 60.0);
            while (client.NextEvent(out var happened))
            {
                digest.Add(happened);
            }
            client.Draw(draws, view);
            digest.Add(draws);
        }
        Console.WriteLine($"{digest._hash:x8}");
        return 0;
    }

    private void Add(in Happening happened)
    {
        foreach (var sent in happened.Bytes)
        {
            Add([sent]);
        }
        Add(happened switch
        {
            { Kind: HappeningKind.Appeared or HappeningKind.Gone } => new[] { happened.Id },
            { AsSound: { } sound } => [happened.Id, sound.Wave, BitConverter.SingleToUInt32Bits(sound.Gain)],
            _ => [],
        });
    }

    private void Add(Draws draws)
    {
        foreach (var it in draws.Batches)
        {
            Add([it.Mesh, it.Material, it.FirstIndex, it.FirstIndex + it.IndexCount, it.FirstInstance, it.FirstInstance + it.InstanceCount]);
        }
        Add(MemoryMarshal.Cast<Matrix4x4, uint>(draws.Transforms));
        foreach (var it in draws.Instances)
        {
            Add([it.Part, BitConverter.SingleToUInt32Bits(it.Translucency)]);
        }
    }

    private void Add(ReadOnlySpan<uint> words)
    {
        foreach (var word in words)
        {
            _hash = (_hash ^ word) * 0x0100_0193;
        }
    }
}
