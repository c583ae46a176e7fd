"""Photos, the scorer and tables."""

import importlib.util
import os
import statistics
import subprocess
import time
from pathlib import Path

import numpy as np
from PIL import Image

from support.gimp import BUILD
from support.pictures import bench

WORK = BUILD / "bench"
PACKAGES = [
    "python3-skimage",
    "mate-backgrounds",
    "lomiri-wallpapers-16.04",
    "lomiri-wallpapers-20.04",
]


def packaged_photo(name):
    paths = subprocess.check_output(["dpkg", "-L", *PACKAGES], text=True).split("\n")
    path = next(p for p in paths if Path(p).name.startswith(name) and p.endswith(("jpg", "png")))
    return Image.open(path).convert("RGB")


def sized(name, megapixels):
    photo = packaged_photo(name)
    scale = (megapixels * 1e6 / (photo.width * photo.height)) ** 0.5
    return np.asarray(photo.resize((round(photo.width * scale), round(photo.height * scale))))


def as_ppm(pixels):
    WORK.mkdir(exist_ok=True)
    Image.fromarray(pixels).save(WORK / "in.ppm")
    return WORK / "in.ppm"


def core_ms(tool, count, options="", labels=None, **variables):
    """On the picture that as_ppm() wrote last."""
    return bench(tool, count, options, WORK / "in.ppm", labels, {**os.environ, **variables})


def median_ms(action, runs=5):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        action()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


class Dataset:
    """The BSDS photos with their human segmentations, and the independent scorer."""

    def __init__(self, shared):
        self.folder = Path(shared) / "bsds"
        self.paths = sorted(self.folder.glob("images/*.jpg"))
        if not self.paths:
            raise SystemExit(f"No photos in {self.folder}/images: set SHARED to their folder.")
        spec = importlib.util.spec_from_file_location("score", Path(shared) / "tools/score.py")
        self.score = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(self.score)

    def photos(self, step=1):
        for path in self.paths[::step]:
            truths = [np.asarray(Image.open(t)) for t in self.folder.glob(f"truth/{path.stem}-*")]
            yield self.score.read_rgb(path), truths


def means(figures):
    return {key: np.mean([one[key] for one in figures]) for key in figures[0]}


def heading(title, *columns):
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}", flush=True)


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
