"""Superpixels beside OpenCV's and scikit-image's."""

import cv2
import numpy as np
from matplotlib.figure import Figure
from PIL import Image
from skimage import segmentation

from .common import WORK, as_ppm, core_ms, heading, means, median_ms, packaged_photo, row


def vcells(pixels, count, options=""):
    as_ppm(pixels)
    core_ms("superpixels", count, options, WORK / "out.pgm")
    return np.asarray(Image.open(WORK / "out.pgm"))


def opencv_slic(pixels, count):
    side = int((pixels.shape[0] * pixels.shape[1] / count) ** 0.5)
    lab = cv2.cvtColor(pixels, cv2.COLOR_RGB2Lab)
    slic = cv2.ximgproc.createSuperpixelSLIC(lab, cv2.ximgproc.SLIC, side, 25)
    slic.iterate(10)
    slic.enforceLabelConnectivity(25)
    return slic.getLabels()


def opencv_seeds(pixels, count):
    levels = 4 if count < 500 else 3 if count < 1500 else 2
    seeds = cv2.ximgproc.createSuperpixelSEEDS(*pixels.shape[1::-1], 3, count, levels, 2, 5)
    seeds.iterate(cv2.cvtColor(pixels, cv2.COLOR_RGB2Lab), 4)
    return seeds.getLabels()


def skimage_slic(pixels, count):
    return segmentation.slic(pixels, count, compactness=10, start_label=0)


def scores(data, method, count, step=1):
    return means(
        [
            data.score.superpixels(pixels, method(pixels, count), truths)
            for pixels, truths in data.photos(step)
        ]
    )


def quality(data):
    heading("Superpixels: means over the BSDS photos", "Tool", "Cells", "Outline", "Recall", "Leak")
    wiggly = "smoothness=10 regularity=30"
    for name, method, count in (
        ("**Superpixels**, defaults", vcells, 400),
        (f"**Superpixels**, `{wiggly}`", lambda p, n: vcells(p, n, wiggly), 425),
        ("**Superpixels**, `method=published`", lambda p, n: vcells(p, n, "method=published"), 400),
        ("OpenCV SLIC", opencv_slic, 400),
    ):
        mean = scores(data, method, count)
        row(
            name, f"{mean['cells']:.0f}", *(f"{mean[k]:.4f}" for k in ("outline", "recall", "leak"))
        )


def speed(data):
    heading(
        "Superpixels: the core against OpenCV SLIC, both on all cores",
        "Input",
        "Core, ms",
        "OpenCV, ms",
        "Times as fast",
    )
    small = [pixels for pixels, _ in data.photos(5)]
    large = [np.asarray(packaged_photo(name)) for name in ("sunset_by", "Dragonfly_by")]
    for name, photos, count, runs in (
        ("Every fifth BSDS photo, 400 cells", small, 400, 5),
        ("12 and 13 MP, 2,000 cells", large, 2000, 1),
    ):
        theirs = np.mean([median_ms(lambda: opencv_slic(p, count), runs) for p in photos])
        ours = np.mean([as_ppm(p) and core_ms("superpixels", count) for p in photos])
        row(name, f"{ours:.2f}", f"{theirs:.0f}", f"{theirs / ours:.0f}")


def plot(data):
    """After the VCells poster's Fig. 2, with outline beside it, since wiggles can buy recall."""
    figure = Figure(figsize=(13, 4), layout="tight")
    panels = dict(zip(("leak", "recall", "outline"), figure.subplots(1, 3)))
    for name, method in (
        ("VCells (ours)", vcells),
        ("OpenCV SLIC", opencv_slic),
        ("OpenCV SEEDS", opencv_seeds),
        ("scikit-image SLIC", skimage_slic),
    ):
        curve = [scores(data, method, count, step=5) for count in (100, 200, 400, 1000, 2000)]
        for key, panel in panels.items():
            panel.plot([p["cells"] for p in curve], [p[key] for p in curve], "o-", label=name)
    titles = (
        "Undersegmentation error (lower is better)",
        "Boundary recall (higher is better)",
        "Outline per pixel (lower is smoother)",
    )
    for panel, title in zip(panels.values(), titles):
        panel.set(title=title, xlabel="Cells")
        panel.grid(alpha=0.3)
    panels["leak"].legend()
    figure.savefig(WORK / "superpixels.png", dpi=90)
    print(f"\nThe plot is in {WORK / 'superpixels.png'}.")
