"""The experiments of Wang, Ju and Wang (2009), on pictures made after its descriptions."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw


@dataclass
class Experiment:
    figure: str
    picture: np.ndarray
    truth: np.ndarray
    clusters: int
    options: str


def noisy(levels, sigma, seed=1):
    noise = np.random.default_rng(seed).normal(0, sigma, levels.shape)
    return (np.clip(levels + noise, 0, 1) * 255).round().astype(np.uint8)


def three_shapes():
    canvas = Image.new("L", (100, 100))
    draw = ImageDraw.Draw(canvas)
    draw.ellipse((10, 10, 44, 44), 1)
    draw.rectangle((58, 14, 88, 44), 2)
    draw.polygon([(50, 54), (24, 90), (76, 90)], 3)
    return np.asarray(canvas)


def balls(centers, radius, side=64):
    y, x = np.mgrid[:side, :side]
    return np.any([np.hypot(x - cx, y - cy) <= radius for cx, cy in centers], axis=0)


def airplane():
    """A body with thin wings and tail, and noise blocks of side 2 and 5."""
    canvas = Image.new("L", (100, 100))
    draw = ImageDraw.Draw(canvas)
    draw.ellipse((16, 42, 84, 58), 1)
    draw.polygon([(44, 50), (38, 16), (41, 16), (60, 50), (41, 84), (38, 84)], 1)
    plane = np.asarray(canvas) > 0
    small, large = np.zeros_like(plane), np.zeros_like(plane)
    for x, y in [(12, 12), (70, 10), (88, 28), (10, 70), (60, 88), (24, 28), (66, 70)]:
        small[y : y + 2, x : x + 2] = True
    for x, y in [(66, 22), (18, 80), (78, 76)]:
        large[y : y + 5, x : x + 5] = True
    return plane, small, large


def minefield():
    field = np.zeros((100, 100), bool)
    field[25:75, 20:80] = True
    dots = np.random.default_rng(2).random((100, 100)) < np.where(field, 0.75, 0.15)
    return np.where(dots, 255, 0).astype(np.uint8), field


def bars():
    y, x = np.mgrid[:96, :96]
    inside = (abs(x - 47.5) < 24) & (abs(y - 47.5) < 24)
    stripes = np.where(inside, x + y, x - y) % 8 < 3
    return noisy(np.where(stripes, 0.2, 0.8), 0.08), inside


def experiments():
    shapes = three_shapes()
    colors = np.array([[0.5, 0.5, 0.5], [0.9, 0.2, 0.2], [0.2, 0.9, 0.2], [0.2, 0.2, 0.9]])
    near = balls([(21, 22), (42, 22), (32, 40)], 9.4)
    six = balls([(12 + 20 * i, 20 + 24 * j) for i in range(3) for j in range(2)], 7)
    plane, small, large = airplane()
    blocks = np.where(plane | small | large, 150, 100).astype(np.uint8)
    gray = np.where(shapes > 0, 0.7, 0.3)
    exact = " tolerance=0"
    listed = [
        Experiment("4", noisy(gray, 0.15), shapes > 0, 2, "lambda=0.02"),
        Experiment("5", noisy(gray, 0.25), shapes > 0, 2, "lambda=0.01"),
        Experiment("17", noisy(colors[shapes], 0.2), shapes, 4, ""),
        *(
            Experiment(
                figure, noisy(np.where(near, 0.2, 0.8), 0.02), near, 2, f"lambda={weight}" + exact
            )
            for figure, weight in (("6", 0.01), ("7", 0.05), ("8", 0.2))
        ),
        Experiment("9", blocks, plane, 2, "window=9 lambda=0.0012"),
        Experiment("10", blocks, plane, 2, "window=5 lambda=0.0012"),
        Experiment("11", noisy(np.where(six, 0.1, 0.9), 0.1), six, 2, "lambda=0.02" + exact),
        Experiment(
            "12", noisy(np.where(six, 0.1, 0.9), 0.1), six, 2, "lambda=0.02 start=circle" + exact
        ),
        Experiment("13", *minefield(), 2, "lambda=0.1"),
        Experiment("16", *bars(), 2, "feature=orientation lambda=1"),
    ]
    return {experiment.figure: experiment for experiment in listed}


def accuracy(labels, truth):
    """The share of pixels that are right when each cluster stands for its commonest class."""
    table = np.zeros((int(labels.max()) + 1, int(truth.max()) + 1))
    np.add.at(table, (labels.astype(int), truth.astype(int)), 1)
    return table.max(axis=1).sum() / labels.size
