#!/usr/bin/env python3
"""Writes the demo arena's root motion as Unity .anim files.

Paths are in Unity's axes (+X right, +Y up, +Z forward) and in metres. Times are in
frames of 1/60 s, as in the arena's tables.
"""

import argparse
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

FRAME_RATE = 60
FRAMES_PER_KEY = 2
ARENA_CLIPS = Path(__file__).resolve().parent.parent / "server/demo/arena/clips"

Curve = Callable[[float], float]


def still(_frame: float) -> float:
    return 0.0


def progress(frame: float, start: int, end: int) -> float:
    return min(max((frame - start) / (end - start), 0.0), 1.0)


def ease(start: int, end: int, amount: float) -> Curve:
    """Covers `amount` between two frames, from rest to rest."""
    return lambda frame: (
        amount * math.sin(progress(frame, start, end) * math.pi / 2) ** 2
    )


def hop(start: int, end: int, height: float) -> Curve:
    """Rises to `height` and comes down again between two frames."""
    return lambda frame: height * math.sin(progress(frame, start, end) * math.pi) ** 2


@dataclass(frozen=True)
class Clip:
    name: str
    frames: int
    forward: Curve = still
    up: Curve = still
    degrees_right: Curve = still
    # "Motion" is the root on the ground. "Root" is the centre of mass, which is all
    # that many humanoid clips have.
    track: str = "Motion"

    def curves(self) -> dict[str, Curve]:
        def half_turn(frame: float) -> float:
            return math.radians(self.degrees_right(frame)) / 2

        return {
            f"{self.track}T.x": still,
            f"{self.track}T.y": self.up,
            f"{self.track}T.z": self.forward,
            f"{self.track}Q.x": still,
            f"{self.track}Q.y": lambda frame: math.sin(half_turn(frame)),
            f"{self.track}Q.z": still,
            f"{self.track}Q.w": lambda frame: math.cos(half_turn(frame)),
        }


CLIPS = [
    Clip("lunge", 52, forward=ease(12, 28, 2.2)),
    Clip("roll", 40, forward=ease(0, 34, 3.5)),
    Clip("leap", 70, forward=ease(8, 32, 3.0), up=hop(8, 32, 1.2)),
    Clip("spin", 56, forward=ease(12, 38, 1.0), degrees_right=ease(14, 38, -360)),
    Clip("backstep", 28, forward=ease(0, 20, -2.0)),
    Clip("dart", 46, forward=ease(12, 28, 3.0), up=lambda _frame: 0.6, track="Root"),
]


def number(value: float) -> str:
    """Six decimals, so that the files do not depend on the platform's last digit."""
    return f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".")


def key_yaml(curve: Curve, frame: int) -> str:
    step = 0.001
    slope = (curve(frame + step) - curve(frame - step)) / (2 * step) * FRAME_RATE
    return f"""\
      - serializedVersion: 3
        time: {number(frame / FRAME_RATE)}
        value: {number(curve(frame))}
        inSlope: {number(round(slope, 2))}
        outSlope: {number(round(slope, 2))}
        tangentMode: 0
        weightedMode: 0
        inWeight: 0.33333334
        outWeight: 0.33333334
"""


def key_frames(curve: Curve, frames: int) -> list[int]:
    """The two ends, and the frames between them around which the curve moves."""

    def moves_near(frame: int) -> bool:
        return len({curve(frame + side * FRAMES_PER_KEY) for side in (-1, 0, 1)}) > 1

    return [
        0,
        *filter(moves_near, range(FRAMES_PER_KEY, frames, FRAMES_PER_KEY)),
        frames,
    ]


def curve_yaml(attribute: str, curve: Curve, frames: int) -> str:
    keys = "".join(key_yaml(curve, frame) for frame in key_frames(curve, frames))
    return f"""\
  - serializedVersion: 2
    curve:
      serializedVersion: 2
      m_Curve:
{keys}\
      m_PreInfinity: 2
      m_PostInfinity: 2
      m_RotationOrder: 4
    attribute: {attribute}
    path:
    classID: 95
    script: {{fileID: 0}}
    flags: 0
"""


def clip_yaml(clip: Clip) -> str:
    curves = "".join(curve_yaml(*named, clip.frames) for named in clip.curves().items())
    return f"""\
%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!74 &7400000
AnimationClip:
  m_ObjectHideFlags: 0
  m_Name: {clip.name}
  serializedVersion: 7
  m_Legacy: 0
  m_Compressed: 0
  m_UseHighQualityCurve: 1
  m_RotationCurves: []
  m_CompressedRotationCurves: []
  m_EulerCurves: []
  m_PositionCurves: []
  m_ScaleCurves: []
  m_FloatCurves:
{curves}\
  m_PPtrCurves: []
  m_SampleRate: {FRAME_RATE}
  m_WrapMode: 0
  m_AnimationClipSettings:
    serializedVersion: 2
    m_StartTime: 0
    m_StopTime: {number(clip.frames / FRAME_RATE)}
    m_OrientationOffsetY: 0
    m_Level: 0
    m_CycleOffset: 0
    m_LoopTime: 0
    m_LoopBlend: 0
    m_LoopBlendOrientation: 0
    m_LoopBlendPositionY: 0
    m_LoopBlendPositionXZ: 0
    m_KeepOriginalOrientation: 1
    m_KeepOriginalPositionY: 1
    m_KeepOriginalPositionXZ: 1
    m_HeightFromFeet: 0
    m_Mirror: 0
  m_EditorCurves: []
  m_EulerEditorCurves: []
  m_HasGenericRootTransform: 0
  m_HasMotionFloatCurves: {int(clip.track == "Motion")}
  m_Events: []
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--check", action="store_true", help="fail if a file is out of date"
    )
    check = parser.parse_args().check
    for clip in CLIPS:
        path, text = ARENA_CLIPS / f"{clip.name}.anim", clip_yaml(clip)
        if not check:
            path.write_text(text, encoding="utf-8", newline="\n")
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            raise SystemExit(f"{path} is out of date; run {parser.prog}")


if __name__ == "__main__":
    main()
