"""GEOS, OpenCV and Blend2D, timed for the Rust benchmark that starts this script.

Each line of input names a job to set up from the files `geometry` and `data`, or says `run` or
`prepare` to time that of the present job. Each line of output is a time in seconds.
"""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import blend2d
import cv2
import numpy as np
import shapely

WIDTH = 1920
HEIGHT = 1080
MAZE_SIDE = 4096


@dataclass
class Job:
    """What is timed, and how its answers are compared."""

    run: Callable[[], Any]
    prepare: Callable[[], Any] = lambda: None
    # Turns what `run` gave into an array to compare.
    answers: Callable[[Any], Any] = np.asarray
    # Runs before the clock starts.
    reset: Callable[[], Any] = lambda: None


def question(geometry: bytes, ask: Callable[[Any], Any]) -> Job:
    """A job that asks something of a prepared polygon."""
    polygon = shapely.from_wkb(geometry)

    def prepare() -> None:
        # GEOS builds its index on the first questions.
        shapely.destroy_prepared(polygon)
        shapely.prepare(polygon)
        x0, y0, x1, y1 = polygon.bounds
        for _ in range(2):
            shapely.intersects_xy(polygon, (x0 + x1) / 2, (y0 + y1) / 2)

    prepare()
    return Job(lambda: ask(polygon), prepare)


def locate(geometry: bytes, data: bytes) -> Job:
    """GEOS. `data` has x and y for each point."""
    x, y = np.frombuffer(data).reshape(-1, 2).T.copy()
    return question(geometry, lambda polygon: shapely.intersects_xy(polygon, x, y))


def cross(geometry: bytes, data: bytes) -> Job:
    """GEOS. `data` has both ends of each segment."""
    lines = shapely.linestrings(np.frombuffer(data).reshape(-1, 2, 2))
    return question(geometry, lambda polygon: shapely.intersects(polygon, lines))


def clip(geometry: bytes, data: bytes) -> Job:
    """GEOS. `data` has two corners of each window."""
    polygon = shapely.from_wkb(geometry)
    windows = np.frombuffer(data).reshape(-1, 4).tolist()
    return Job(
        lambda: [shapely.clip_by_rect(polygon, *window) for window in windows],
        lambda: shapely.from_wkb(geometry),
        shapely.area,
    )


def rings_and_colours(geometry: bytes, data: bytes) -> list[tuple[list[Any], list[int]]]:
    """The coordinates of each shape's rings, with its colour."""
    shapes = shapely.get_parts(shapely.from_wkb(geometry))
    colours = np.frombuffer(data, np.uint8).reshape(-1, 4).tolist()

    coloured = []
    for shape, colour in zip(shapes, colours, strict=True):
        rings = shapely.get_rings(shapely.get_parts(shape))
        coloured.append(([shapely.get_coordinates(ring) for ring in rings], colour))
    return coloured


def fill(geometry: bytes, data: bytes) -> Job:
    """OpenCV. `data` has an RGBA colour for each shape."""
    shapes = rings_and_colours(geometry, data)
    image = np.empty((HEIGHT, WIDTH, 4), np.uint8)

    def prepare() -> list[tuple[list[Any], list[int]]]:
        # OpenCV puts pixel centres on whole numbers, and takes eight bits of fraction.
        return [([np.rint((r - 0.5) * 256).astype(np.int32) for r in rings], c) for rings, c in shapes]

    prepared = prepare()

    def run() -> Any:
        image.fill(255)
        for rings, colour in prepared:
            cv2.fillPoly(image, rings, colour, cv2.LINE_8, 8)
        return image

    return Job(run, prepare)


def fill_aa(geometry: bytes, data: bytes) -> Job:
    """Blend2D. `data` has an RGBA colour for each shape."""
    shapes = [([r.tolist() for r in rings], c) for rings, c in rings_and_colours(geometry, data)]
    image = blend2d.Image(WIDTH, HEIGHT)

    def path_of(rings: list[Any]) -> Any:
        path = blend2d.Path()
        for ring in rings:
            path.move_to(*ring[0])
            for x, y in ring[1:]:
                path.line_to(x, y)
            path.close()
        return path

    def prepare() -> list[tuple[Any, list[int]]]:
        return [(path_of(rings), colour) for rings, colour in shapes]

    prepared = prepare()

    def run() -> Any:
        context = blend2d.Context(image)
        context.set_fill_style_rgba(255, 255, 255, 255)
        context.fill_all()
        for path, colour in prepared:
            context.set_fill_style_rgba(*colour)
            context.fill_path(path)
        context.end()
        return image

    return Job(run, prepare, lambda drawn: drawn.asarray()[..., [2, 1, 0, 3]])


def flood(_: bytes, data: bytes) -> Job:
    """OpenCV. `data` is a grey image."""
    original = np.frombuffer(data, np.uint8).reshape(MAZE_SIDE, MAZE_SIDE)
    image = original.copy()
    return Job(lambda: cv2.floodFill(image, None, (0, 0), (128,))[1], reset=lambda: np.copyto(image, original))


def reader(parse: Callable[[str], Any]) -> Callable[[bytes, bytes], Job]:
    """GEOS. `data` is the text to parse."""

    def job(_: bytes, data: bytes) -> Job:
        text = data.decode()
        return Job(lambda: parse(text), answers=shapely.get_coordinates)

    return job


JOBS: dict[str, Callable[[bytes, bytes], Job]] = {
    "locate": locate,
    "cross": cross,
    "clip": clip,
    "fill": fill,
    "fill-aa": fill_aa,
    "flood": flood,
    "wkt": reader(shapely.from_wkt),
    "geojson": reader(shapely.from_geojson),
}


def main() -> None:
    cv2.setNumThreads(1)
    job = Job(lambda: None)

    for line in sys.stdin:
        request = json.loads(line)
        if request in JOBS:
            job = JOBS[request](Path("geometry").read_bytes(), Path("data").read_bytes())

        job.reset()
        start = time.perf_counter()
        result = job.prepare() if request == "prepare" else job.run()
        seconds = time.perf_counter() - start

        if request in JOBS:
            Path("answers").write_bytes(np.ascontiguousarray(job.answers(result)).tobytes())
        del result
        print(seconds, flush=True)


if __name__ == "__main__":
    main()
