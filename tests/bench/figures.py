"""Redraws the pictures in docs/images with the real plug-in. Usage: figures [NAME...]"""

import re
import shutil
import sys
import time

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from support.gimp import ROOT, Gimp
from support.paper import accuracy, experiments
from support.window import Desktop, Screen, window_home

from .common import packaged_photo

IMAGES = ROOT / "docs/images"


def preset(label, length):
    """The count and options of one of the dialogs' presets, for a picture this long."""
    source = re.sub(r'"\s+"', "", (ROOT / "ui/model/presets.c").read_text())
    words = re.search(rf'N_\("{label}"\),\s+"(.*?)"', source)[1]
    words = re.sub(
        r"(width|trap)=([\d.]+)",
        lambda m: f"{m[1]}={max(1, round(float(m[2]) * length / 1000))}",
        words,
    )
    count, options = words.split(" ", 1)
    return int(count.split("=")[1]), options


def enlarged(name, factor):
    photo = packaged_photo(name)
    return np.asarray(photo.resize((photo.width * factor, photo.height * factor), Image.BICUBIC))


def on_white(gimp, image, layers):
    size = [gimp.call(f"gimp-image-get-{side}", image) for side in ("width", "height")]
    sheet = Image.new("RGBA", size, "white")
    for layer in layers:
        at = tuple(gimp.results("gimp-drawable-get-offsets", layer))
        sheet.alpha_composite(Image.fromarray(gimp.pixels(layer)), at)
    return np.asarray(sheet.convert("RGB"))


def flattened(gimp, tool, pixels, count, options):
    result = gimp.run(tool, *gimp.open(pixels), count, options)
    return on_white(gimp, result.image, gimp.layers(result.image)[-2::-1])


def save_row(name, panels, height):
    sized = [
        Image.fromarray(p).resize((p.shape[1] * height // p.shape[0], height), Image.LANCZOS)
        for p in panels
    ]
    gap = np.full((height, 8, 3), 255, np.uint8)
    row = np.hstack([part for panel in sized for part in (gap, np.asarray(panel))][1:])
    Image.fromarray(row).save(IMAGES / name, quality=90, subsampling=0, optimize=True)


def before_after(gimp):
    photo = enlarged("astronaut", 1)
    save_row("before-after.jpg", [photo, flattened(gimp, "posterize", photo, 8, "")], 512)


def recipes(gimp):
    face = enlarged("astronaut", 4)[:1100, 400:1400]
    save_row(
        "portrait.jpg", [face, flattened(gimp, "posterize", face, *preset("Portrait", 1100))], 440
    )
    result = gimp.run("posterize", *gimp.open(face), *preset("Stencil", 1100))
    layers = gimp.items("gimp-item-get-children", result.layer)[::-1]
    save_row(
        "stencil.jpg",
        [on_white(gimp, result.image, part) for part in [[layer] for layer in layers] + [layers]],
        330,
    )
    cup = enlarged("coffee", 3)
    result = gimp.run("posterize", *gimp.open(cup), *preset("Paint by numbers", 1800))
    legend, numbers, lines, poster, _ = gimp.layers(result.image)
    save_row(
        "numbers.jpg",
        [
            on_white(gimp, result.image, [lines, numbers, legend]),
            on_white(gimp, result.image, [poster, legend]),
        ],
        640,
    )
    cat = enlarged("chelsea", 3)
    save_row(
        "cells.jpg",
        [
            flattened(gimp, "superpixels", cat, *preset(label, 1353))
            for label in ("Mosaic", "Stained glass")
        ],
        450,
    )


def paper(gimp):
    cases = list(experiments().values())
    figure = Figure(figsize=(13, 10), layout="tight")
    panels = figure.subplots(len(cases) // 2, 8).reshape(-1, 4)
    for case, (original, first, last, plot) in zip(cases, panels):
        original.imshow(case.picture, cmap="gray", vmin=0, vmax=255)
        original.set_title(f"Fig. {case.figure}", fontsize=10)
        for panel, more in ((first, " max-iterations=0"), (last, "")):
            labels, result = gimp.labels(
                "segment", case.picture, case.clusters, case.options + more
            )
            panel.imshow(result.palette[labels])
            right = f"{accuracy(labels, case.truth):.1%}"
            panel.set_title(("Start, " if more else "Result, ") + right, fontsize=9)
        energy = np.array([[e["clustering"], e["edge"]] for e in result.report["energy"]])
        plot.plot(np.column_stack([energy, energy.sum(axis=1)]))
        plot.set_title(f"{result.report['iterations']} iterations", fontsize=9)
        for panel in (original, first, last, plot):
            panel.set(xticks=[], yticks=[])
    panels[0][3].legend(["clustering", "edge", "total"], fontsize=6)
    figure.savefig(IMAGES / "paper.png", dpi=90)


def dialog(_):
    home = window_home()
    with Screen() as screen, Desktop(screen, home) as desktop:
        desktop.show(desktop.open(enlarged("coffee", 2))[0])
        desktop.open_dialog("posterize")
        screen.keys("alt+slash", "alt+h")
        time.sleep(1)
        screen.picture(desktop.dialog).save(IMAGES / "dialog.png", optimize=True)
    shutil.rmtree(home)


if __name__ == "__main__":
    FIGURES = {draw.__name__: draw for draw in (before_after, recipes, paper, dialog)}
    with Gimp() as running:
        for figure_name in sys.argv[1:] or FIGURES:
            FIGURES[figure_name](running)
