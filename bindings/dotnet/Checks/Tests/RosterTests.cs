using System.Numerics;
using Acanim;

namespace Checks.Tests;

internal sealed class RosterTests : SceneFixture
{
    private const uint Player = 0x5000_0001, Monster = 0x8000_0001, Sword = 0x8000_0002;

    private Roster Roster => Scene.Roster;

    private static Description HumanOf(Role role) => new()
    {
        Role = role,
        Setup = Sample.Human,
        Table = Sample.HumanTable,
        ScriptTable = Sample.HumanScripts,
        State = StateFlags.Gravity,
        Position = new(Cell, new(new Vector3(3, 4, 0))),
    };

    public void ADescriptionArrivesWhole()
    {
        Roster.Describe(Sword, new() { Setup = Sample.Sword });
        var description = HumanOf(Role.Creature) with
        {
            Movement = new Movement { Forward = new(MotionCommand.RunForward, 2) }.Encode(),
            Scale = 1.5f,
            Children = new[] { new Link(Sword, Locations.RightHand) },
            Swaps = new[] { new PartSwap(2, 0x0100_0777) },
            Stamps = new() { Instance = 3, Look = 4 },
        };
        var monster = Scene[Roster.Describe(Monster, description).First(notice => notice.Kind == NoticeKind.Made).Key];
        Expect.That(monster.State is { Id: Monster, Scale: 1.5f, Cycle.Speed: 2, Root.Origin.Y: 4 });
        Expect.Equal(0x0100_0777u, monster.ListParts()[2].Mesh);
        Expect.Equal(Scene.Find(Sword), monster.ListChildren().Single());
        Expect.That(Roster.Find(Monster) is { Role: Role.Creature, Cell: Cell, Stamps: { Instance: 3, Look: 4 } });
        Expect.That(Roster.Replace(Monster, description).Any(notice => notice.Kind == NoticeKind.Removed) && !monster.Exists);
    }

    public void MessagesWaitGoStaleOrAreRefused()
    {
        Expect.Equal(NoticeKind.Waits, Roster.Sound(Monster, soundType: 7, volume: 0.5f).Single().Kind);
        Expect.That(Roster.Find(Monster) is null && Scene.State.WaitingMessages == 1);
        Expect.That(Roster.Describe(Monster, HumanOf(Role.Creature)).Any(it => it is { Kind: NoticeKind.Sound, SoundType: 7, Volume: 0.5f }));
        Expect.Equal(NoticeKind.Stale, Roster.State(Monster, instance: 0, stamp: 0, StateFlags.None).Single().Kind);
        Expect.Equal(NoticeKind.Refused, Roster.Script(Monster, 0x3300_0999).Single().Kind);
        Roster.Script(Sword, 0x3300_0999);
        Expect.That(Roster.Describe(Sword, new() { Setup = Sample.Sword }).Any(it => it is { Kind: NoticeKind.Refused, Id: Sword, Reason.Length: > 0 }));
        Expect.Fails(Status.BadData, () => Roster.Movement(Monster, 0, 1, 0, false, [0]));
    }

    public void EachMessageDoesItsWork()
    {
        Roster.Describe(Monster, HumanOf(Role.Creature));
        Roster.Describe(Sword, new() { Setup = Sample.Sword });
        var (monster, sword) = (Scene.Find(Monster)!.Value, Scene.Find(Sword)!.Value);
        Roster.Position(Monster, new() { Position = new(Cell, new(new Vector3(9, 9, 0))), Stamp = 1, Teleport = 1, OnGround = true });
        Roster.Movement(Monster, 0, 1, 0, false, new Movement { Forward = new(MotionCommand.WalkForward) }.Encode());
        Roster.State(Monster, 0, 1, StateFlags.Ethereal);
        Expect.Equal(Vector3.UnitX, Roster.Vector(Monster, 0, 1, Vector3.UnitX, Vector3.UnitZ).Single().AsVelocity);
        Roster.Look(Monster, 0, 1, [new(0, 0x0100_0777)]);
        Expect.Items([], Roster.ScriptType(Monster, ScriptTypes.Hide, 1));
        Expect.That(monster.State is { Root.Origin.X: 9, Cycle.Motion: MotionCommand.WalkForward, IsEthereal: true, Omega.Z: 1 });
        Expect.Equal(0x0100_0777u, monster.ListParts()[0].Mesh);

        Roster.Parent(Monster, 0, 1, new(Sword, Locations.RightHand), Placements.RightHandCombat);
        Expect.Equal(monster.Key, sword.State.Parent);
        Roster.Pickup(Sword, 0, 2);
        Roster.Delete(Monster, 0);
        Expect.That(!sword.State.IsInWorld && !monster.Exists);
    }

    public void KeysAreSentAsAServerReadsThem()
    {
        Roster.Describe(Player, HumanOf(Role.LocalPlayer));
        Roster.Input(Input.RunKey(true));
        var sent = Roster.Input(Input.KeyDown(MotionCommand.WalkForward)).Single();
        Expect.Equal(0xF61Cu, sent.MessageType);
        Expect.That(MoveToState.Decode(sent.Body.Span, out _) is { HoldKey: HoldKey.Run, Forward.Motion: MotionCommand.WalkForward, OnGround: true });
        Roster.Input(Input.ToggleAutoRun());
        Expect.That(Scene.State is { IsAutoRunning: true, KeysHaveControl: true });
        Roster.Input(Input.Stop);

        Roster.Input(Input.Charge());
        var jump = Roster.Input(Input.Jump(new(0.5f, 300))).Single(notice => notice.MessageType == 0xF61B);
        Expect.That(JumpReport.Decode(jump.Body.Span) is { Extent: 0.5f, Velocity.Z: > 0, Place.Position.Cell: Cell });
        Expect.That(Roster.Input(Input.Jump(new(0.5f, 300))) is [{ Kind: NoticeKind.Refused, Code: 0x24 }]);
    }

    public void ReusedNoticesAreMatchedWithoutAllocating()
    {
        Roster.Describe(Player, HumanOf(Role.LocalPlayer));
        var (roster, sent, sounds) = (Roster.WithReusedNotices(), 0, 0);
        void Heed(IReadOnlyList<Notice> notices)
        {
            foreach (var notice in notices)
            {
                sent += notice is { AsSend: { MessageType: 0xF61C, Body.Length: > 0 } } ? 1 : 0;
                sounds += notice is { AsSound.SoundType: 7 } ? 1 : 0;
            }
        }
        void Play()
        {
            Heed(roster.Input(Input.KeyDown(MotionCommand.WalkForward)));
            Heed(roster.Sound(Player, soundType: 7, volume: 1));
            Heed(roster.Input(Input.KeyUp(MotionCommand.WalkForward)));
        }
        Play();
        Expect.Equal(0, Expect.BytesOf(Play));
        Expect.Equal((4, 2), (sent, sounds));
    }

    public void OnlyReusedNoticesAreOverwritten()
    {
        Roster.Describe(Player, HumanOf(Role.LocalPlayer));
        var reusing = Roster.WithReusedNotices();
        var kept = Roster.Input(Input.KeyDown(MotionCommand.WalkForward)).Single();
        var longer = reusing.Input(Input.KeyDown(MotionCommand.TurnLeft)).Single().Body.Length;
        var reused = reusing.Input(Input.KeyUp(MotionCommand.TurnLeft));
        Expect.That(longer > kept.Body.Length && reused.Single().Body.Length == kept.Body.Length);
        Expect.That(reused.SelectMany(_ => reused).Count() == 1);

        reusing.Script(Player, 0x3300_0999);
        Roster.Input(Input.KeyUp(MotionCommand.WalkForward));
        Expect.That(reused is [{ Kind: NoticeKind.Refused } refused] && refused.Reason.EndsWith("0x33000999", StringComparison.Ordinal));
        Expect.That(MoveToState.Decode(kept.Body.Span, out _) is { Forward.Motion: MotionCommand.WalkForward });
    }

    public void TheAnchorFollowsThePlayer()
    {
        Roster.Describe(Player, HumanOf(Role.LocalPlayer));
        var place = Roster.PlayerPlace;
        Expect.Equal(new(384, 0, 0), Roster.SetAnchor(0xA7B4));
        Expect.Equal(new(-384, 0, 0), Roster.FollowPlayer());
        Expect.Equal(place, Roster.PlayerPlace);
        Roster.SetPlayerCell(0xA9B4_0105);
        Expect.Equal(0xA9B4_0105u, Roster.PlayerPlace.Position.Cell);
    }

    public static void TheLongestMovementGoesToBytesAndBack()
    {
        var motion = new ActiveMotion(MotionCommand.TurnRight, 2);
        var state = new Movement { StateStance = MotionCommand.SwordCombat, Forward = motion, Sidestep = motion, Turn = motion, Sticks = true, Target = 5 };
        var actions = Enumerable.Range(0, 31).Select(stamp => new StampedAction(MotionCommand.Wave, (ushort)stamp)).ToArray();
        var body = state.Encode(actions);
        Expect.Equal(state, Movement.Decode(body, out var read, out var length));
        Expect.Items(actions, read);
        Expect.Equal(body.Length, length);
        Expect.Fails(Status.InvalidArgument, () => state.Encode([.. actions, actions[0]]));
    }
}
