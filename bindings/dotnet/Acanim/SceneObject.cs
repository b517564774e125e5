using System.Numerics;

namespace Acanim;

/// <summary>One object of a scene. It is only a name: copy it freely. Once the object is removed, its calls throw.</summary>
/// <param name="Scene">Its scene.</param>
/// <param name="Key">Its key, which events and draw lists give too.</param>
public readonly unsafe partial record struct SceneObject(Scene Scene, ObjectKey Key)
{
    /// <summary>Whether it is still in its scene.</summary>
    public bool Exists
    {
        get
        {
            ObjectState state;
            return Native.acanim_object_state(Handle, Key, &state).OkUnless(Status.NoSuchObject);
        }
    }

    /// <summary>How things stand with it.</summary>
    public ObjectState State
    {
        get
        {
            ObjectState state;
            Native.acanim_object_state(Handle, Key, &state).Check();
            return state;
        }
    }

    private SceneHandle Handle => Scene?.Handle ?? throw new InvalidOperationException("The object has no scene.");

    /// <summary>Removes it, and detaches what it holds.</summary>
    public void Remove() => Native.acanim_object_remove(Handle, Key).Check();

    /// <summary>Puts it into the world, skipping its links.</summary>
    /// <returns>The velocity that it leaves the ground with, in its own axes, or zero.</returns>
    public Vector3 EnterWorld(Frame root, bool onGround = true)
    {
        Vector3 launch;
        Native.acanim_object_enter_world(Handle, Key, &root, onGround, &launch).Check();
        return launch;
    }

    /// <summary>Takes it out of the world. Its key stays valid.</summary>
    /// <returns>The velocity that it leaves the ground with, in its own axes, or zero.</returns>
    public Vector3 LeaveWorld()
    {
        Vector3 launch;
        Native.acanim_object_leave_world(Handle, Key, &launch).Check();
        return launch;
    }

    /// <summary>Says whether it is on walkable ground.</summary>
    /// <returns>The velocity that it leaves the ground with, in its own axes, or zero.</returns>
    public Vector3 SetOnGround(bool onGround)
    {
        Vector3 launch;
        Native.acanim_object_set_on_ground(Handle, Key, onGround, &launch).Check();
        return launch;
    }

    /// <summary>Has a parent hold it at one of the <see cref="Locations"/>, in one of the <see cref="Placements"/>.</summary>
    public void AttachTo(SceneObject parent, uint location, uint placement)
    {
        if (parent.Scene != Scene)
        {
            throw new ArgumentException("The parent is in another scene.", nameof(parent));
        }
        Native.acanim_object_attach(Handle, Key, parent.Key, location, placement).Check();
    }

    /// <summary>Has its parent let go of it. It is then out of the world.</summary>
    public void Detach() => Native.acanim_object_detach(Handle, Key).Check();

    /// <summary>What it holds.</summary>
    public IReadOnlyList<SceneObject> ListChildren()
    {
        var (scene, key) = (Handle, Key);
        return Scene.Wrap(Calls.List<ObjectKey>((items, room, count) => Native.acanim_object_children(scene, key, items, room, count)));
    }

    /// <summary>Moves it, and changes nothing else.</summary>
    public void SetRoot(Frame root) => Native.acanim_object_set_root(Handle, Key, &root).Check();

    /// <summary>Gives it another rotation, as mouse-look does. The turn shows at once, and it glides on as evenly as before.</summary>
    public void Turn(Quaternion rotation) => Native.acanim_object_turn(Handle, Key, &rotation).Check();

    /// <summary>Moves it as a portal would. Its errand, stick and correction end.</summary>
    public void Teleport(Frame root, bool onGround = true) => Native.acanim_object_teleport(Handle, Key, &root, onGround).Check();

    /// <summary>Has it slide to where a server says that it is.</summary>
    /// <param name="root">Where.</param>
    /// <param name="limit">Further off than this it is put there. The client's is 100 m outdoors, and indoors 20 m, or 25 m for a player.</param>
    public void CorrectTo(Frame root, float limit = 100) => Native.acanim_object_correct_to(Handle, Key, &root, limit).Check();

    /// <summary>Forgets the positions that it was sliding to.</summary>
    public void ClearCorrections() => Native.acanim_object_clear_corrections(Handle, Key).Check();

    /// <summary>Sets its size for errands and sticking. Null goes back to its Setup's.</summary>
    public void SetSize(Cylinder? size)
    {
        var value = size ?? default;
        Native.acanim_object_set_size(Handle, Key, size.HasValue ? &value : null).Check();
    }

    /// <summary>Replaces its flags.</summary>
    public void SetFlags(ObjectFlags flags) => Native.acanim_object_set_flags(Handle, Key, flags).Check();

    /// <summary>Says whether it falls. A creature in the air starts or stops at once.</summary>
    public void SetGravity(bool on) => Set(Toggle.Gravity, on);

    /// <summary>Its key.</summary>
    public override string ToString() => $"object {Key.Value:X}";

    private void Set(Toggle toggle, bool on) => Native.acanim_object_toggle(Handle, Key, toggle, on).Check();
}
