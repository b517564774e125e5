using System.Numerics;

namespace Acanim;

public readonly unsafe partial record struct Frame
{
    /// <summary>At the origin, and not turned.</summary>
    public Frame() => Rotation = Quaternion.Identity;

    /// <summary>At a point, with a rotation.</summary>
    public Frame(Vector3 origin, Quaternion rotation) => (Origin, Rotation) = (origin, rotation);

    /// <summary>At a point, level, and facing a compass heading in degrees: 0 is +y, and 90 is +x.</summary>
    public Frame(Vector3 origin, float heading = 0)
    {
        Quaternion rotation;
        Native.acanim_facing(heading, &rotation).Check();
        (Origin, Rotation) = (origin, rotation);
    }

    /// <summary>At the origin, and not turned.</summary>
    public static Frame Identity => new();

    /// <summary>The compass heading that it faces, from 0 up to 360.</summary>
    public float Heading
    {
        get
        {
            var rotation = Rotation;
            float heading;
            Native.acanim_heading_of(&rotation, &heading).Check();
            return heading;
        }
    }

    /// <summary>The transform from its own space.</summary>
    public Matrix4x4 ToMatrix() => Matrix4x4.CreateFromQuaternion(Rotation) with { Translation = Origin };
}

public readonly unsafe partial record struct Position
{
    /// <summary>A frame in a cell.</summary>
    public Position(uint cell, Frame frame) => (Cell, Frame) = (cell, frame);

    /// <summary>A root as the server would name it.</summary>
    /// <param name="anchor">The block whose corner is the origin of the root's space: the top half of its cells.</param>
    /// <param name="root">The root.</param>
    /// <param name="cell">Its cell, if that is indoors.</param>
    public static Position FromRoot(ushort anchor, Frame root, uint cell = 0)
    {
        Position position;
        Native.acanim_anchor_position(anchor, &root, cell, &position).Check();
        return position;
    }

    /// <summary>The root that this stands for, from the corner of the block <paramref name="anchor"/>.</summary>
    public Frame ToRoot(ushort anchor)
    {
        var position = this;
        Frame root;
        Native.acanim_anchor_root(anchor, &position, &root).Check();
        return root;
    }
}
