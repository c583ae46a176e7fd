"""Posterize's quality beside its peers'."""

import subprocess

import numpy as np
from PIL import Image

from support.gimp import Gimp

from .common import WORK, as_ppm, core_ms, heading, means, median_ms, packaged_photo, row


def read_result():
    return np.asarray(Image.open(WORK / "out.png").convert("RGB"))


def gmic(pixels, command="fx_posterize 150,30,1,8,16,0,0"):
    subprocess.run(
        ["gmic", "-v", "-1", as_ppm(pixels), *command.split(), "o", WORK / "out.png"], check=True
    )
    return read_result()


def pngquant(pixels):
    Image.fromarray(pixels).save(WORK / "in.png", compress_level=1)
    subprocess.run(
        ["pngquant", "-f", "--nofs", "8", "-o", WORK / "out.png", WORK / "in.png"], check=True
    )
    return read_result()


def quality(data):
    heading(
        "Posters: 8 colours, means over the BSDS photos",
        "Tool",
        "Colours",
        "Error",
        "Outline",
        "Specks",
    )
    with Gimp() as gimp:

        def ours(options):
            result = gimp.run("posterize", image, source, 8, options + " output=indexed")
            core_ms("posterize", 8, options, WORK / "out.pgm")
            gimp.call("gimp-image-delete", result.image)
            return result.palette[np.asarray(Image.open(WORK / "out.pgm"))].astype(np.uint8)

        def convert_indexed():
            gimp.call("gimp-image-convert-indexed", image, 0, 0, 8, 0, 0, "")
            return gimp.export(image)[..., :3]

        figures = {}
        for pixels, _ in data.photos():
            image, source = gimp.open(pixels)
            as_ppm(pixels)
            results = {
                "**Posterize**, defaults": ours(""),
                "**Posterize**, `detail=0 smoothness=70`": ours("detail=0 smoothness=70"),
                "**Posterize**, `detail=0 smoothness=0`": ours("detail=0 smoothness=0"),
                "G'MIC Posterize": gmic(pixels),
                "GIMP's convert-indexed": convert_indexed(),
                "pngquant": pngquant(pixels),
            }
            for name, result in results.items():
                figures.setdefault(name, []).append(data.score.poster(pixels, result))
            gimp.call("gimp-image-delete", image)
    for name, scores in figures.items():
        mean = means(scores)
        row(
            name,
            f"{mean['colours']:.2f}",
            f"{mean['error']:.2f}",
            f"{mean['outline']:.4f}",
            f"{mean['specks']:.0f}",
        )


def slow_peers(_):
    heading("Command-line peers at 12 MP, with their file reading and writing", "Tool", "Seconds")
    pixels = np.asarray(packaged_photo("sunset_by"))
    for name, run in (("G'MIC Posterize", gmic), ("pngquant", pngquant)):
        row(name, f"{median_ms(lambda: run(pixels), 1) / 1000:.1f}")
