using System.Numerics;

namespace Acanim;

/// <summary>Keeps a scene in step with a server, whose objects it knows by their ids.</summary>
/// <remarks>
/// Each message returns what is left for the host to do. In each, <c>instance</c> is the object's instance
/// stamp, and <c>stamp</c> is its stamp of the message's own kind.
/// </remarks>
public sealed unsafe class Roster
{
    private readonly SceneHandle _scene;
    private readonly ReusedNotices? _reused;

    internal Roster(SceneHandle scene, ReusedNotices? reused = null) => (_scene, _reused) = (scene, reused);

    /// <summary>Where the local player is, as the server would have it: for the host's position reports.</summary>
    /// <exception cref="AcanimException">The player hasn't been described.</exception>
    public Place PlayerPlace
    {
        get
        {
            Place place;
            Native.acanim_roster_player_place(_scene, &place).Check();
            return place;
        }
    }

    /// <summary>Another way to the same roster, whose calls don't allocate their notices. Make it once, and keep it.</summary>
    /// <remarks>
    /// Its next call overwrites the list that it returned, each notice in it, and each <see cref="Notice.Body"/>. So send or
    /// copy a body at once.
    /// </remarks>
    public Roster WithReusedNotices() => new(_scene, new());

    /// <summary>What is known of an object, or null if it hasn't been described.</summary>
    public Known? Find(uint id)
    {
        Known known;
        return Native.acanim_roster_get(_scene, id, &known).OkUnless(Status.NoSuchObject) ? known : null;
    }

    /// <summary>Takes an input for the local player. Any refusal, and any message that is due, are notices.</summary>
    public IReadOnlyList<Notice> Input(Input input)
    {
        var raw = input.Raw;
        return Notices(Native.acanim_roster_input(_scene, &raw));
    }

    /// <summary>Message 0xF745: makes an object, or brings it up to date if its instance is the same.</summary>
    public IReadOnlyList<Notice> Describe(uint id, Description description) => Take(id, description, anew: false);

    /// <summary>Message 0xF7DB: makes an object anew, whatever its instance.</summary>
    public IReadOnlyList<Notice> Replace(uint id, Description description) => Take(id, description, anew: true);

    /// <summary>Message 0xF748, and the first half of 0xF619.</summary>
    public IReadOnlyList<Notice> Position(uint id, PositionUpdate update) =>
        Notices(Native.acanim_roster_position(_scene, id, &update));

    /// <summary>Message 0xF74C, and the second half of 0xF619: its stamps, its flag, and its body as it came.</summary>
    public IReadOnlyList<Notice> Movement(
        uint id, ushort instance, ushort stamp, ushort control, bool autonomous, ReadOnlySpan<byte> body)
    {
        fixed (byte* start = body)
        {
            return Notices(
                Native.acanim_roster_movement(_scene, id, instance, stamp, control, autonomous, start, (nuint)body.Length));
        }
    }

    /// <summary>Message 0xF74B: the whole new state word.</summary>
    public IReadOnlyList<Notice> State(uint id, ushort instance, ushort stamp, StateFlags state) =>
        Notices(Native.acanim_roster_state(_scene, id, instance, stamp, state));

    /// <summary>Message 0xF74E: a velocity and a spin.</summary>
    public IReadOnlyList<Notice> Vector(uint id, ushort instance, ushort stamp, Vector3 velocity, Vector3 omega) =>
        Notices(Native.acanim_roster_vector(_scene, id, instance, stamp, &velocity, &omega));

    /// <summary>Message 0xF625: up to 256 parts get other meshes.</summary>
    public IReadOnlyList<Notice> Look(uint id, ushort instance, ushort stamp, ReadOnlySpan<PartSwap> swaps)
    {
        fixed (PartSwap* start = swaps)
        {
            return Notices(Native.acanim_roster_look(_scene, id, instance, stamp, start, (nuint)swaps.Length));
        }
    }

    /// <summary>Message 0xF749: an object takes hold of a child. The stamp is the child's position stamp.</summary>
    public IReadOnlyList<Notice> Parent(uint id, ushort instance, ushort stamp, Link child, uint placement) =>
        Notices(Native.acanim_roster_parent(_scene, id, instance, stamp, &child, placement));

    /// <summary>Message 0xF74A: an object leaves the world, or the hand that held it. The stamp is its position stamp.</summary>
    public IReadOnlyList<Notice> Pickup(uint id, ushort instance, ushort stamp) =>
        Notices(Native.acanim_roster_pickup(_scene, id, instance, stamp));

    /// <summary>Message 0xF747: an object is deleted.</summary>
    public IReadOnlyList<Notice> Delete(uint id, ushort instance) =>
        Notices(Native.acanim_roster_delete(_scene, id, instance));

    /// <summary>Message 0xF754: plays a script.</summary>
    public IReadOnlyList<Notice> Script(uint id, uint script) => Notices(Native.acanim_roster_script(_scene, id, script));

    /// <summary>Message 0xF755: plays the script of a type at an intensity.</summary>
    public IReadOnlyList<Notice> ScriptType(uint id, uint scriptType, float intensity) =>
        Notices(Native.acanim_roster_script_type(_scene, id, scriptType, intensity));

    /// <summary>Message 0xF750: a sound, which comes back as a notice once the object is known.</summary>
    public IReadOnlyList<Notice> Sound(uint id, uint soundType, float volume) =>
        Notices(Native.acanim_roster_sound(_scene, id, soundType, volume));

    /// <summary>Says which cell the local player has walked into. Indoors, only the host's collision knows.</summary>
    public void SetPlayerCell(uint cell) => Native.acanim_roster_set_player_cell(_scene, cell).Check();

    /// <summary>Makes this block's corner the origin of the scene's space, and moves the whole scene to match.</summary>
    /// <returns>What the host has to add to whatever it has placed itself.</returns>
    public Vector3 SetAnchor(ushort anchor)
    {
        Vector3 shift;
        Native.acanim_roster_set_anchor(_scene, anchor, &shift).Check();
        return shift;
    }

    /// <summary>Moves the anchor once the local player has strayed from it. Call it in each frame, to keep roots precise.</summary>
    /// <returns>What the host has to add to whatever it has placed itself.</returns>
    public Vector3 FollowPlayer()
    {
        Vector3 shift;
        Native.acanim_roster_follow_player(_scene, &shift).Check();
        return shift;
    }

    private IReadOnlyList<Notice> Take(uint id, Description description, bool anew)
    {
        ArgumentNullException.ThrowIfNull(description);
        fixed (byte* movement = description.Movement.Span)
        fixed (Link* children = description.Children.Span)
        fixed (PartSwap* swaps = description.Swaps.Span)
        {
            var raw = description.ToRaw(movement, children, swaps);
            return Notices(
                anew ? Native.acanim_roster_replace(_scene, id, &raw) : Native.acanim_roster_describe(_scene, id, &raw));
        }
    }

    private IReadOnlyList<Notice> Notices(Status status)
    {
        status.Check();
        return _reused?.Fill(_scene) ?? Notice.Latest(_scene);
    }
}
