using System.Numerics;

namespace Acanim;

public readonly unsafe partial record struct SceneObject
{
    /// <summary>Its parts, drawn or not, in its Setup's order.</summary>
    public Part[] ListParts()
    {
        var (scene, key) = (Handle, Key);
        return Calls.List<Part>((items, room, count) => Native.acanim_object_parts(scene, key, items, room, count));
    }

    /// <summary>Where a part is in the scene, for an emitter, a light or a sound. Part 0xFFFFFFFF, as hooks give it, is the root.</summary>
    /// <exception cref="AcanimException">It has no such part, or no frame has posed it where it is now.</exception>
    public Frame PartInWorld(uint part)
    {
        Frame frame;
        Native.acanim_object_part_in_world(Handle, Key, part, &frame).Check();
        return frame;
    }

    /// <summary>Changes its meshes, their availability or their number. What it plays goes on.</summary>
    public void SetParts(ReadOnlySpan<Part> parts)
    {
        fixed (Part* start = parts)
        {
            Native.acanim_object_set_parts(Handle, Key, start, (nuint)parts.Length).Check();
        }
    }

    /// <summary>Swaps one part's mesh.</summary>
    public void SetPartMesh(uint part, uint mesh) => Native.acanim_object_set_part_mesh(Handle, Key, part, mesh).Check();

    /// <summary>Says whether the host has a mesh for one part.</summary>
    public void SetPartAvailable(uint part, bool available) =>
        Native.acanim_object_set_part_available(Handle, Key, part, available).Check();

    /// <summary>Sets no-draw on one part, which effects and children can still use.</summary>
    public void SetPartNoDraw(uint part, bool noDraw) => Native.acanim_object_set_part_no_draw(Handle, Key, part, noDraw).Check();

    /// <summary>Sets the still pose that shows when nothing plays.</summary>
    public void SetPlacement(uint placement) => Native.acanim_object_set_placement(Handle, Key, placement).Check();

    /// <summary>Scales its parts and its root motion.</summary>
    public void SetScale(float scale) => Native.acanim_object_set_scale(Handle, Key, scale).Check();

    /// <summary>Spins it about the world's axes: in radians a second, or for a static one a step.</summary>
    public void SetOmega(Vector3 omega) => Native.acanim_object_set_omega(Handle, Key, &omega).Check();

    /// <summary>Makes it this translucent, from 0 to 1. No later fade of the whole of it goes below.</summary>
    public void SetTranslucency(float translucency) => Native.acanim_object_set_translucency(Handle, Key, translucency).Check();

    /// <summary>Hides it as a portal does, with what it holds, or shows it again.</summary>
    public void SetHidden(bool hidden) => Set(Toggle.Hidden, hidden);

    /// <summary>Says whether it ignores changes of translucency.</summary>
    public void SetCloaked(bool cloaked) => Set(Toggle.Cloaked, cloaked);

    /// <summary>Says whether things pass through it.</summary>
    public void SetEthereal(bool ethereal) => Set(Toggle.Ethereal, ethereal);

    /// <summary>Switches its Setup's lights.</summary>
    public void SetLights(bool on) => Set(Toggle.Lights, on);

    /// <summary>Sets no-draw on all of its parts.</summary>
    public void SetNoDraw(bool noDraw) => Set(Toggle.NoDraw, noDraw);

    /// <summary>Adds a script to its queue. It has to be in the world.</summary>
    public void PlayScript(uint script) => Native.acanim_object_play_script(Handle, Key, script).Check();

    /// <summary>Plays the script that its table has for a type and an intensity.</summary>
    /// <returns>The script's id.</returns>
    public uint PlayScriptType(uint scriptType, float intensity = 1)
    {
        uint played;
        Native.acanim_object_play_script_type(Handle, Key, scriptType, intensity, &played).Check();
        return played;
    }

    /// <summary>Plays its default script.</summary>
    /// <returns>The script's id.</returns>
    public uint PlayDefaultScript()
    {
        uint played;
        Native.acanim_object_play_default_script(Handle, Key, &played).Check();
        return played;
    }

    /// <summary>Sets the type and the intensity of its default script.</summary>
    public void SetDefaultScript(uint scriptType, float intensity = 1) =>
        Native.acanim_object_set_default_script(Handle, Key, scriptType, intensity).Check();

    /// <summary>Replaces its script table. 0 clears it.</summary>
    public void SetScriptTable(uint table) => Native.acanim_object_set_script_table(Handle, Key, table).Check();

    /// <summary>Replaces the id of its sound table, which only the host uses. 0 clears it.</summary>
    public void SetSoundTable(uint table) => Native.acanim_object_set_sound_table(Handle, Key, table).Check();
}
