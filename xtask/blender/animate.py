"""Does in Blender what docs/blender.md has an animator do. `cargo xtask blender` runs it.

It is given a folder that has rig.glb, and writes there:

- unedited.glb, straight back out
- salute.glb and salute.gltf, with a new action
- salute.json, with the root and the parts in each frame of that action, as Blender has them
"""

import json
import math
import sys
from pathlib import Path

import bpy

PARTS = 34
LAST_FRAME = 45

# A position and a rotation in the game's axes: x, y, z, qw, qx, qy, qz.
Frame = list[float]


def open_rig(path: Path) -> "bpy.types.Object":
    """Imports the file into the start-up scene, cube and all, and returns its armature."""
    bpy.context.scene.render.fps = 30
    bpy.ops.import_scene.gltf(filepath=str(path))
    [armature] = [item for item in bpy.data.objects if item.type == "ARMATURE"]
    return armature


def key_pose(armature: "bpy.types.Object", frame: int) -> None:
    for bone in armature.pose.bones:
        bone.keyframe_insert("location", frame=frame)
        bone.keyframe_insert("rotation_quaternion", frame=frame)


def turn(bone: "bpy.types.PoseBone", axis: int, degrees: float) -> None:
    """Turns a bone about one of its own axes."""
    angles = bone.rotation_quaternion.to_euler()
    angles.rotate_axis("XYZ"[axis], math.radians(degrees))
    bone.rotation_quaternion = angles.to_quaternion()


def make_salute(armature: "bpy.types.Object") -> None:
    """Makes an action that raises the right arm, while the body steps forwards and turns."""
    animation = armature.animation_data
    animation.action = bpy.data.actions["Ready"]
    bpy.context.scene.frame_set(0)
    animation.action = bpy.data.actions.new("Salute")
    key_pose(armature, 0)

    bones = armature.pose.bones
    bones["root"].location = (0.1, 0.0, 0.6)
    turn(bones["root"], 1, 30)
    key_pose(armature, LAST_FRAME)

    turn(bones["upper_arm.R"], 0, -90)
    turn(bones["forearm.R"], 0, -110)
    for name in ["upper_arm.R", "forearm.R"]:
        bones[name].keyframe_insert("rotation_quaternion", frame=20)


def game_frame(matrix: "bpy.types.Matrix") -> Frame:
    at, rotation, _ = matrix.decompose()
    return [-at.x, -at.y, at.z, rotation.w, -rotation.x, -rotation.y, rotation.z]


def pose_at(armature: "bpy.types.Object", frame: int) -> dict[str, Frame | list[Frame]]:
    bpy.context.scene.frame_set(frame)
    bone = armature.pose.bones["root"]
    root = armature.matrix_world @ bone.matrix @ bone.bone.matrix_local.inverted()
    parts = [bpy.data.objects[f"part_{part}"].matrix_world for part in range(PARTS)]
    return {"root": game_frame(root), "parts": [game_frame(root.inverted() @ it) for it in parts]}


def main(folder: Path) -> None:
    armature = open_rig(folder / "rig.glb")
    bpy.ops.export_scene.gltf(filepath=str(folder / "unedited.glb"))

    make_salute(armature)
    bpy.ops.export_scene.gltf(filepath=str(folder / "salute.glb"))
    bpy.ops.export_scene.gltf(filepath=str(folder / "salute.gltf"), export_format="GLTF_SEPARATE")
    poses = [pose_at(armature, frame) for frame in range(LAST_FRAME + 1)]
    (folder / "salute.json").write_text(json.dumps(poses), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
