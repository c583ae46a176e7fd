"""Whole procedures in GIMP, as shares of gimp-image-convert-indexed in the same run."""

import statistics

import numpy as np

from support.gimp import MAJOR, PRECISIONS, Gimp, call_text
from support.pictures import adobe_rgb_profile, with_alpha

from .common import heading, median_ms, packaged_photo, row, sized

CONVERT_INDEXED = object()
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
TYPICAL = [("posterize", 8, ""), ("superpixels", 2000, ""), ("segment", 5, "")]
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
CELL_OPTIONS = ["", "smoothness=0", "smoothness=100", "colors=16", "method=published"]
SEGMENT_OPTIONS = [
    "",
    "algorithm=ewcvt-a",
    "algorithm=cvt-hybrid",
    "shape=disk",
    "scan=hybrid",
    "start=random",
    "feature=lab",
    "feature=orientation",
]
# Not among the photos that the constants were chosen on.
UNSEEN = "seeding_by"


def on_a_copy(gimp, image, case):
    copy = gimp.call("gimp-image-duplicate", image)
    text, results = f'(gimp-image-convert-indexed {copy} 0 0 8 0 0 "")', []
    if case is not CONVERT_INDEXED:
        text = call_text(case[0], copy, gimp.layers(copy)[0], *case[1:])
    ms = median_ms(lambda: results.extend(gimp.eval(text)), 1)
    for made in {copy, results[0] if len(results) == 4 else copy}:
        gimp.call("gimp-image-delete", made)
    return ms


def timed(gimp, images, case):
    """A median for each image, of nine calls or as many as start in 5 s. The images take turns, so
    that a slow spell of the machine hits all alike."""
    times = [[] for _ in images]
    for _ in range(9):
        for image, own in zip(images, times):
            if sum(own) < 5000:
                own.append(on_a_copy(gimp, image, case))
    return [statistics.median(own) for own in times]


def label(tool, count, options):
    return f"{tool} {count:,}" + f" `{options}`" * bool(options)


def shares(title, pictures, cases):
    heading(f"{title} in GIMP {MAJOR}: milliseconds (share of convert-indexed)", "Call", *pictures)
    with Gimp() as gimp:
        images = [gimp.open(pixels)[0] for pixels in pictures.values()]
        bases = timed(gimp, images, CONVERT_INDEXED)
        row("convert-indexed, 8 colours", *(f"{base:.0f}" for base in bases))
        for case in cases:
            for image in images:
                gimp.call("gimp-selection-none", image)
                if "focus" in case[2]:
                    gimp.call("gimp-image-select-ellipse", image, 2, 900, 900, 1500, 1500)
            times = timed(gimp, images, case)
            row(label(*case), *(f"{ms:.0f} ({ms / base:.2f})" for ms, base in zip(times, bases)))


def by_size(_):
    shares("Sizes", {f"{size} MP": sized(UNSEEN, size) for size in (0.15, 2, 20, 100)}, CASES)


def by_photo(_):
    names = {"Bark and bird": "Kleiber", "Night sky": "Infinite-Sea", "Flat art": "Painting-Colors"}
    cases = [("posterize", count, "") for count in (8, 64, 256)]
    cases += [("posterize", 8, "output=indexed boundaries=layer")]
    cases += [("superpixels", 2000, ""), ("superpixels", 100000, ""), ("segment", 5, "")]
    shares("Other pictures at 20 MP", {key: sized(name, 20) for key, name in names.items()}, cases)


def by_option(_):
    names = {"Sunset, 12 MP": "sunset_by", "Dragonfly, 13 MP": "Dragonfly_by"}
    cases = [("posterize", 8, options) for options in OPTIONS]
    cases += [("superpixels", 2000, options) for options in CELL_OPTIONS]
    cases += [("segment", 5, options) for options in SEGMENT_OPTIONS]
    shares("Options", {key: np.asarray(packaged_photo(name)) for key, name in names.items()}, cases)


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
    cases = TYPICAL + [("posterize", 64, "")]
    heading(
        f"Kinds of input at 20 MP in GIMP {MAJOR}: milliseconds (times the 8-bit case)",
        "Input",
        *(label(*case) for case in cases),
    )
    with Gimp() as gimp:
        names, images = zip(*inputs(gimp, sized(UNSEEN, 20)))
        columns = [timed(gimp, images, case) for case in cases]
        for i, name in enumerate(names):
            row(name, *(f"{ms[i]:.0f} ({ms[i] / ms[0]:.1f})" for ms in columns))
