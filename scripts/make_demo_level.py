#!/usr/bin/env python3
"""Writes the demo arena's level as an OBJ file, in metres with Y up.

The middle is open and flat. Round it stand four pillars, a gallery with a ramp and
stairs (+X), a ruin (-X), the boss's alcove (-Z) and a pit (+Z).
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

LEVEL = Path(__file__).resolve().parent.parent / "server/demo/arena/level.obj"

EDGE = 40
STOREY = 3
STEPS = 12
SPAWN_SPACING = 3
# Counted from 1, and wound so that they face outwards.
FACES = ["1 2 4 3", "5 7 8 6", "1 5 6 2", "3 4 8 7", "1 3 7 5", "2 6 8 4"]

Span = tuple[float, float]


@dataclass(frozen=True)
class Block:
    name: str
    x: Span
    y: Span
    z: Span
    # How much lower its top is at the first z than at the second.
    slope: float = 0

    def corners(self) -> Iterator[tuple[float, float, float]]:
        for x, y, z in product(self.x, self.y, self.z):
            yield x, y - self.slope * ((y, z) == (self.y[1], self.z[0])), z


def square(name: str, x: float, z: float, width: float, height: float) -> Block:
    half = width / 2
    return Block(name, (x - half, x + half), (0, height), (z - half, z + half))


def ground() -> Iterator[Block]:
    """Four slabs that leave the pit open, and the walls round them."""
    whole, depth, pit_x, pit_z = (-EDGE, EDGE), (-1, 0), (-3, 3), (14, 18)
    yield Block("Floor", whole, depth, (-EDGE, pit_z[0]))
    yield Block("Floor", whole, depth, (pit_z[1], EDGE))
    yield Block("Floor", (-EDGE, pit_x[0]), depth, pit_z)
    yield Block("Floor", (pit_x[1], EDGE), depth, pit_z)
    for side in (-EDGE - 1, -EDGE), (EDGE, EDGE + 1):
        yield Block("Wall", side, (-1, 3), (-EDGE - 1, EDGE + 1))
        yield Block("Wall", whole, (-1, 3), side)


def gallery() -> Iterator[Block]:
    yield Block("Gallery", (13, 19), (STOREY - 0.3, STOREY), (-5, 5))
    for x, z in product((13.4, 18.6), (-2.5, 2.5)):
        yield square("Post", x, z, 0.6, STOREY - 0.3)
    yield Block("Ramp", (15, 19), (-0.5, STOREY), (-14, -5), slope=STOREY)
    for step in range(STEPS):
        top, z = STOREY * (1 - step / STEPS), 5 + step / 2
        yield Block("Step", (15, 19), (0, top), (z, z + 0.5))


def masonry() -> Iterator[Block]:
    for x, z in product((-8, 8), repeat=2):
        yield square("Pillar", x, z, 1.2, 3.5)
    yield Block("Ruin", (-12.5, -12), (0, 2.5), (3, 9))
    yield Block("Ruin", (-18, -12.5), (0, 2.5), (8.5, 9))
    yield Block("Ledge", (-12.5, -12), (0, 0.7), (-9, -5))
    yield Block("Alcove", (-6, 6), (0, 4), (-20, -19))


def spawn_points() -> Iterator[Block]:
    """Nearest to the origin first, since players take them in this order."""
    grid = product(range(-2, 3), repeat=2)
    near = [(x * x + z * z, -z, -x) for x, z in grid if x * x + z * z <= 4]
    for number, (_, z, x) in enumerate(sorted(near), 1):
        at = -x * SPAWN_SPACING, -z * SPAWN_SPACING
        yield square(f"Spawn.{number:02}", *at, 0.5, 0.1)


def level_obj() -> str:
    lines = [f"# Written by scripts/{Path(__file__).name}"]
    blocks = [*ground(), *gallery(), *masonry(), *spawn_points()]
    for index, block in enumerate(blocks):
        lines.append(f"o {block.name}")
        lines += [f"v {x:g} {y:g} {z:g}" for x, y, z in block.corners()]
        for face in FACES:
            corners = (str(8 * index + int(corner)) for corner in face.split())
            lines.append(f"f {' '.join(corners)}")
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--check", action="store_true", help="fail if the file is out of date"
    )
    if not parser.parse_args().check:
        LEVEL.write_text(level_obj(), encoding="utf-8", newline="\n")
    elif not LEVEL.exists() or LEVEL.read_text(encoding="utf-8") != level_obj():
        raise SystemExit(f"{LEVEL} is out of date; run {parser.prog}")


if __name__ == "__main__":
    main()
