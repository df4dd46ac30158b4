"""Builds a small fighter and a small level, and exports each as GLB and as FBX.

    blender --background --factory-startup --python-exit-code 1 \\
        --python scripts/blender/make_fixtures.py -- server/bake/tests/fixtures

In Blender, Z is up and the fighter faces -Y, with its left at +X.
"""

import math
import sys
from pathlib import Path

import bpy
from mathutils import Euler, Vector

FPS = 30

# Name, parent, head, tail, and half the width of the box that it moves.
BONES = [
    ("root", None, (0, 0, 0), (0, 0, 0.2), 0),
    ("hips", "root", (0, 0, 0.9), (0, 0, 1.1), 0.16),
    ("spine", "hips", (0, 0, 1.1), (0, 0, 1.5), 0.18),
    ("head", "spine", (0, 0, 1.55), (0, 0, 1.8), 0.11),
    ("arm.L", "spine", (0.25, 0, 1.45), (0.25, 0, 0.9), 0.05),
    ("hand.L", "arm.L", (0.25, 0, 0.9), (0.25, 0, 0.78), 0.06),
    ("arm.R", "spine", (-0.25, 0, 1.45), (-0.25, 0, 0.9), 0.05),
    ("hand.R", "arm.R", (-0.25, 0, 0.9), (-0.25, 0, 0.78), 0.06),
    ("leg.L", "hips", (0.1, 0, 0.9), (0.1, 0, 0), 0.07),
    ("leg.R", "hips", (-0.1, 0, 0.9), (-0.1, 0, 0), 0.07),
]


def cycle(frames, metres, degrees):
    """A walk or a run: each leg swings with the other side's arm."""

    def swing(sign):
        return {
            0: (sign * degrees, 0),
            frames // 2: (-sign * degrees, 0),
            frames: (sign * degrees, 0),
        }

    turns = {
        "leg.L": swing(1),
        "leg.R": swing(-1),
        "arm.L": swing(-1),
        "arm.R": swing(1),
    }
    return {"frames": frames, "travel": {0: 0, frames: metres}, "turns": turns}


# Keys are by frame. `travel` is the root's metres forward. A turn is in degrees: the pitch, by which a hanging limb
# rises to the front and the spine leans back, and then the yaw to the left.
CLIPS = {
    "Idle": {
        "frames": 30,
        "travel": {},
        "turns": {"spine": {0: (0, 0), 15: (-3, 0), 30: (0, 0)}},
    },
    "Walk": cycle(30, 2, 30),
    "Run": cycle(18, 3, 50),
    "Slash": {
        "frames": 24,
        "travel": {0: 0, 5: 0, 13: 0.8, 24: 0.8},
        "turns": {
            "spine": {0: (0, 0), 7: (0, -30), 13: (0, 30), 24: (0, 0)},
            "arm.R": {0: (0, 0), 7: (80, -50), 13: (80, 50), 24: (0, 0)},
        },
        "events": {"Swing": 7, "Recover": 13},
    },
    "Slam": {
        "frames": 36,
        "travel": {},
        "turns": {
            "spine": {0: (0, 0), 14: (15, 0), 20: (-35, 0), 36: (0, 0)},
            "arm.L": {0: (0, 0), 14: (165, 0), 20: (80, -15), 36: (0, 0)},
            "arm.R": {0: (0, 0), 14: (165, 0), 20: (80, 15), 36: (0, 0)},
        },
        "events": {"Swing": 14, "Impact": 20},
    },
    "Whirl": {
        "frames": 24,
        "travel": {0: 0, 24: 1},
        "turns": {
            "root": {frame: (0, 15 * frame) for frame in range(0, 25, 6)},
            "arm.R": {0: (0, 0), 5: (85, -80), 19: (85, -80), 24: (0, 0)},
        },
    },
}

BOX_FACES = [
    (0, 1, 3, 2),
    (4, 6, 7, 5),
    (0, 4, 5, 1),
    (2, 3, 7, 6),
    (0, 2, 6, 4),
    (1, 5, 7, 3),
]


def box_corners(x, y, half, low, high):
    return [
        (x + dx, y + dy, z)
        for dx in (-half, half)
        for dy in (-half, half)
        for z in (low, high)
    ]


def add(name, data):
    made = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(made)
    return made


def mesh(name, vertices, faces):
    made = bpy.data.meshes.new(name)
    made.from_pydata(vertices, [], faces)
    return made


def start_scene():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = FPS


def build_armature():
    rig = add("Fighter", bpy.data.armatures.new("Fighter"))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for name, parent, head, tail, _ in BONES:
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail = head, tail
        bone.parent = rig.data.edit_bones[parent] if parent else None
    bpy.ops.object.mode_set(mode="OBJECT")
    return rig


def build_body(rig):
    parts = [bone for bone in BONES if bone[4]]
    corners = [
        box_corners(head[0], head[1], half, *sorted((head[2], tail[2])))
        for _, _, head, tail, half in parts
    ]
    faces = [
        [8 * part + corner for corner in face]
        for part in range(len(parts))
        for face in BOX_FACES
    ]
    body = add(
        "Body", mesh("Body", [corner for box in corners for corner in box], faces)
    )
    for part, bone in enumerate(parts):
        body.vertex_groups.new(name=bone[0]).add(
            range(8 * part, 8 * part + 8), 1, "REPLACE"
        )
    body.parent = rig
    body.modifiers.new("Skin", "ARMATURE").object = rig


def animate(rig, name, clip):
    action = rig.animation_data_create().action = bpy.data.actions.new(name)
    action.use_fake_user = True
    if "events" in clip:
        action["events"] = {
            event: frame / FPS for event, frame in clip["events"].items()
        }
    # Every bone is keyed, so that none keeps its pose from another clip.
    for bone in rig.pose.bones:
        rest = bone.bone.matrix_local.to_quaternion()
        for frame, (pitch, yaw) in clip["turns"].get(bone.name, {0: (0, 0)}).items():
            turn = Euler((-math.radians(pitch), 0, math.radians(yaw))).to_quaternion()
            local = rest.inverted() @ turn @ rest
            if frame:
                local.make_compatible(bone.rotation_quaternion)
            bone.rotation_quaternion = local
            bone.keyframe_insert("rotation_quaternion", frame=frame)
    root = rig.pose.bones["root"]
    for frame, metres in (clip["travel"] or {0: 0, clip["frames"]: 0}).items():
        root.location = root.bone.matrix_local.to_quaternion().inverted() @ Vector(
            (0, -metres, 0)
        )
        root.keyframe_insert("location", frame=frame)
    for curve in action.fcurves:
        if '"root"' in curve.data_path:
            for key in curve.keyframe_points:
                key.interpolation = "LINEAR"


def export_glb(path):
    bpy.ops.export_scene.gltf(
        filepath=str(path),
        export_extras=True,
        export_normals=False,
        export_materials="NONE",
        export_optimize_animation_size=True,
    )


def make_fighter(folder):
    start_scene()
    rig = build_armature()
    build_body(rig)
    for name, clip in CLIPS.items():
        animate(rig, name, clip)
    # What a clip does not move is exported as it stands now, and every clip starts at rest.
    bpy.context.scene.frame_set(0)
    export_glb(folder / "fighter.glb")
    bpy.ops.export_scene.fbx(
        filepath=str(folder / "fighter.fbx"),
        add_leaf_bones=False,
        bake_anim_use_all_bones=False,
        bake_anim_force_startend_keying=False,
        bake_anim_simplify_factor=0.01,
    )


def make_level(folder):
    """A floor shaped like a U, a crate and its mirrored instance, and a spawn point that faces +X."""
    start_scene()
    outline = [(0, 0), (6, 0), (6, 6), (4, 6), (4, 2), (2, 2), (2, 6), (0, 6)]
    add("Floor", mesh("Floor", [(x, y, 0) for x, y in outline], [range(len(outline))]))
    crate = mesh("Crate", box_corners(0, 0, 0.5, 0, 1), BOX_FACES)
    add("Crate", crate).location = (1, 5, 0)
    mirrored = add("Mirrored", crate)
    mirrored.location, mirrored.scale = (5, 5, 0), (-1, 1, 2)
    spawn = add("Spawn", None)
    spawn.location, spawn.rotation_euler = (3, 1, 0), (0, 0, math.pi / 2)
    export_glb(folder / "yard.glb")
    bpy.ops.export_scene.fbx(filepath=str(folder / "yard.fbx"), bake_anim=False)


output = Path(sys.argv[sys.argv.index("--") + 1]).resolve()
make_fighter(output)
make_level(output)
