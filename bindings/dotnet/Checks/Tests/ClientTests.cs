using System.Numerics;
using Acanim;
using Acanim.Game;
using Acanim.Graphics;

namespace Checks.Tests;

internal sealed class ClientTests : IDisposable
{
    private readonly Assets _assets = Assets.OpenSample();
    private readonly Queue<(double Time, byte[] Bytes)> _socket = TownSquare.Messages();
    private readonly Draws _draws = new();
    private readonly Client _client;

    public ClientTests() => _client = new(_assets);

    private uint Player => _client.Scene.Player!.Value.State.Id;

    public void AMessageIsTakenPassedBackOrRefused()
    {
        Expect.That(_client.Receive([0xB0, 0xF7, 0, 0]) is { Kind: ReceivedKind.Other, Opcode: 0xF7B0 });
        var bytes = _socket.First(message => BitConverter.ToUInt32(message.Bytes) == 0xF745).Bytes;
        Expect.Fails(Status.BadData, () => _client.Receive(bytes.AsSpan(0, 30)));
        var received = _client.Receive(bytes);
        Expect.That(received.Kind == ReceivedKind.Described && received.WeenieOffset > 30 && received.WeenieOffset < bytes.Length);
        Expect.That(Events(_client).Any(it => it.Kind == HappeningKind.Appeared && it.Id == received.Id));
    }

    public void EachEventKeepsItsOwnBytes()
    {
        byte[][] bodies = [[1], new byte[500], [2]];
        Array.ForEach(bodies, body => _client.SendAction(0x36, body));
        foreach (var (sent, index) in Events(_client).Zip([0, 1, 2]))
        {
            Expect.Equal(index + 1, BitConverter.ToInt32(sent.Bytes[4..]));
            Expect.Items(bodies[index], sent.Bytes[12..].ToArray());
        }
    }

    public void ThreadsThatTakeEventsAtOnceEachGetWholeBytes()
    {
        for (var count = 0; count < 500; count++)
        {
            _client.SendAction(0x36, Enumerable.Repeat((byte)count, 20_000).ToArray());
        }
        var takers = Enumerable.Range(0, 4).Select(_ => Task.Run(() => Events(_client).ToList())).ToList();
        var sent = takers.SelectMany(taker => taker.Result).ToList();
        Expect.Equal(500, sent.Count);
        Expect.That(sent.All(it => !it.Bytes[12..].ContainsAnyExcept((byte)(BitConverter.ToInt32(it.Bytes[4..]) - 1))));
    }

    public void ALightReachesPastItsFalloff()
    {
        Play(6);
        _client.Draw(_draws);
        Expect.That(_draws.Lights is [{ Falloff: > 0 } light, ..] && light.Reach == 1.5f * light.Falloff);
    }

    public void EveryIdInTheDrawsAndSoundsStandsForSomething()
    {
        var sounds = Play(6).Select(it => it.AsSound).OfType<SoundCue>().ToList();
        Expect.That(sounds.Count > 0 && sounds.All(sound => _client.GetWave(sound.Wave).File.AsSpan().StartsWith("RIFF"u8)));
        _assets.Dispose();
        _client.Draw(_draws);
        Expect.That(ViewerTests.CountImages(_client, _draws) > 0);
        Expect.That(_draws.Instances.ToArray().Any(it => it.Part == uint.MaxValue));
        Expect.That(_draws.Instances.ToArray().All(it => _client.Scene[_draws.Objects[(int)it.Owner]].Exists));
        Expect.Fails(Status.NotFound, () => _client.GetMaterial(99_999));
        Expect.Fails(Status.NotFound, () => _client.GetImage(99_999));
    }

    public void WhatIsNoLongerSeenIsReleased()
    {
        Play(1);
        _client.Draw(_draws);
        var mesh = _draws.Batches[0].Mesh;
        for (var now = 2; now < 60; now++)
        {
            _client.Frame(now);
        }
        Expect.That(Events(_client).Any(it => it.Kind == HappeningKind.MeshReleased && it.Id == mesh));
        Expect.Fails(Status.NotFound, () => _client.GetMesh(mesh));
    }

    public void ThePlayerTurnsRunsAndMeetsTheHostsCollision()
    {
        Play(2);
        var before = _client.PositionOf(Player)!.Value.Frame;
        _client.TurnBy(90);
        _client.SetCamera(Vector3.Zero);
        _client.SetStepsFarObjects(true);
        _client.Input(Input.KeyDown(MotionCommand.WalkForward));
        Play(1, new LevelFloor(before.Origin.Z + 0.25f));
        var after = _client.PositionOf(Player)!.Value.Frame;
        Expect.Near((before.Heading + 90) % 360, after.Heading, 0.1);
        Expect.That(Vector3.Distance(before.Origin, after.Origin) > 2 && after.Origin.Z == before.Origin.Z + 0.25f);
        Expect.Equal(null, _client.PositionOf(1));
    }

    public void ASaveAndACheckpointBothGoOnNumberingItsActions()
    {
        Play(2);
        _client.SendAction(1);
        var last = BitConverter.ToInt32(Events(_client).Last().Bytes.ToArray(), 4);
        using var checkpoint = _client.TakeCheckpoint();
        using var loaded = Client.Load(_assets, _client.Save());
        _client.SendAction(1);
        Events(_client);
        _client.Rewind(checkpoint);
        foreach (var client in new[] { _client, loaded })
        {
            client.SendAction(1);
            Expect.Equal(last + 1, BitConverter.ToInt32(Events(client).Last().Bytes.ToArray(), 4));
        }
        Expect.Equal(_client.PositionOf(Player), loaded.PositionOf(Player));
    }

    public void ASteadyFrameWithItsEventsAllocatesNothing()
    {
        Play(2);
        _client.Input(Input.KeyDown(MotionCommand.WalkForward));
        var (now, sent, footsteps) = (2.0, 0, 0);
        void Frames()
        {
            for (var frame = 0; frame < 90; frame++)
            {
                _client.Frame(now += 1.0 / 30);
                while (_client.NextEvent(out var happened))
                {
                    sent += happened.Bytes.Length;
                    footsteps += happened is { AsHook.AsSoundType: not null } ? 1 : 0;
                }
                _client.Draw(_draws);
            }
        }
        Frames();
        (sent, footsteps) = (0, 0);
        Expect.Equal(0, Expect.BytesOf(Frames));
        Expect.That(sent > 0 && footsteps > 0);
    }

    public void Dispose()
    {
        _client.Dispose();
        _assets.Dispose();
    }

    private static List<Happening> Events(Client client)
    {
        List<Happening> events = [];
        while (client.NextEvent(out var happened))
        {
            events.Add(happened);
        }
        return events;
    }

    private List<Happening> Play(int seconds, IHost? host = null)
    {
        for (var frame = 0; frame < seconds * 30; frame++)
        {
            var now = _client.Scene.State.Now + (1.0 / 30);
            while (_socket.TryPeek(out var message) && message.Time <= now)
            {
                _client.Receive(_socket.Dequeue().Bytes);
            }
            _client.Frame(now, host);
        }
        return Events(_client);
    }
}
