"""Whole procedures in GIMP, as shares of gimp-image-convert-indexed in the same run."""

import statistics

import numpy as np

from support.gimp import MAJOR, PRECISIONS, Gimp, call_text
from support.pictures import adobe_rgb_profile, with_alpha

from .common import heading, median_ms, packaged_photo, row, sized

CASES = [
    ("posterize", 2, ""),
    ("posterize", 8, ""),
    ("posterize", 64, ""),
    ("posterize", 256, ""),
    ("posterize", 8, "smoothness=0"),
    ("posterize", 8, "smoothness=10"),
    ("posterize", 8, "smoothness=100"),
    ("posterize", 8, "output=indexed boundaries=layer"),
    ("superpixels", 100, ""),
    ("superpixels", 2000, ""),
    ("superpixels", 100000, ""),
    ("superpixels", 1000000, ""),
    ("segment", 5, ""),
    ("segment", 256, ""),
]
OPTIONS = [
    "",
    "output=labels",
    "palette=#000,#fff,#c33,#36c,#9a3",
    "lock=#000",
    "focus=selection",
    "min-width=20",
    "antialias=yes",
    "boundaries=layer",
    "boundaries=layer line-width=20",
    "boundaries=layer antialias=yes",
    "boundaries=path",
    "output=separations trap=4",
    "output=stacked",
    "numbers=yes",
]
# Not among the photos that the constants were chosen on.
UNSEEN = "seeding_by"


def on_copies(gimp, image, call):
    """The median time of a call on fresh copies of the image: five, or as many as start in 3 s."""
    times = []
    while len(times) < 5 and sum(times) < 3000:
        copy = gimp.call("gimp-image-duplicate", image)
        text, results = call(copy, gimp.layers(copy)[0]), []
        times.append(median_ms(lambda: results.extend(gimp.eval(text)), 1))
        for made in {copy, results[0] if len(results) == 4 else copy}:
            gimp.call("gimp-image-delete", made)
    return statistics.median(times)


def yardstick(gimp, image):
    return on_copies(gimp, image, lambda i, _: f'(gimp-image-convert-indexed {i} 0 0 8 0 0 "")')


def ours(gimp, image, tool, count, options):
    return on_copies(gimp, image, lambda i, d: call_text(tool, i, d, count, options))


def label(tool, count, options):
    return f"{tool} {count:,}" + f" `{options}`" * bool(options)


def by_size(_):
    sizes = (0.15, 2, 20, 100)
    heading(
        f"Whole procedures in GIMP {MAJOR}: milliseconds (share of convert-indexed)",
        "Call",
        *(f"{size} MP" for size in sizes),
    )
    with Gimp() as gimp:
        images = [gimp.open(sized(UNSEEN, size))[0] for size in sizes]
        bases = [yardstick(gimp, image) for image in images]
        row("convert-indexed, 8 colours", *(f"{base:.0f}" for base in bases))
        for case in CASES:
            times = [ours(gimp, image, *case) for image in images]
            row(label(*case), *(f"{ms:.0f} ({ms / base:.2f})" for ms, base in zip(times, bases)))


def by_option(_):
    photos = ("sunset_by", "Dragonfly_by")
    heading(
        f"Options in GIMP {MAJOR}: milliseconds (share of convert-indexed)",
        "Call",
        "Sunset, 12 MP",
        "Dragonfly, 13 MP",
    )
    with Gimp() as gimp:
        images = [gimp.open(np.asarray(packaged_photo(name)))[0] for name in photos]
        bases = [yardstick(gimp, image) for image in images]
        row("convert-indexed, 8 colours", *(f"{base:.0f}" for base in bases))
        for case in [("posterize", 8, o) for o in OPTIONS] + [("superpixels", 2000, "")]:
            for image in images:
                side = 1500 * ("focus" in case[2])
                gimp.call("gimp-selection-none", image)
                if side:
                    gimp.call("gimp-image-select-ellipse", image, 2, 900, 900, side, side)
            times = [ours(gimp, image, *case) for image in images]
            row(label(*case), *(f"{ms:.0f} ({ms / base:.2f})" for ms, base in zip(times, bases)))


def inputs(gimp, pixels):
    def converted(precision):
        image = gimp.open(pixels)[0]
        gimp.call("gimp-image-convert-precision", image, PRECISIONS[precision])
        return image

    height, width = pixels.shape[:2]
    yield "8-bit", gimp.open(pixels)[0]
    yield "16-bit", converted("u16-gamma")
    yield "Linear float", converted("float-linear")
    yield "Adobe RGB", gimp.open(pixels, icc_profile=adobe_rgb_profile())[0]
    yield "Soft alpha", gimp.open(with_alpha(pixels, np.arange(width) * 255 // width))[0]
    selected = gimp.open(pixels)[0]
    gimp.call("gimp-image-select-ellipse", selected, 2, 0, 0, width, height)
    yield "Elliptic selection", selected
    yield "Noise", gimp.open(np.random.default_rng(1).integers(0, 256, pixels.shape, np.uint8))[0]


def by_input(_):
    cases = [("posterize", 8, ""), ("superpixels", 2000, ""), ("segment", 5, "")]
    heading(
        f"Kinds of input at 20 MP in GIMP {MAJOR}: milliseconds (times the 8-bit case)",
        "Input",
        *(label(*case) for case in cases),
    )
    with Gimp() as gimp:
        bases = None
        for name, image in inputs(gimp, sized(UNSEEN, 20)):
            times = [ours(gimp, image, *case) for case in cases]
            bases = bases or times
            row(name, *(f"{ms:.0f} ({ms / base:.1f})" for ms, base in zip(times, bases)))
            gimp.call("gimp-image-delete", image)
