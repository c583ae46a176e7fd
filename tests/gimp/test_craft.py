"""Results for printing, cutting and painting."""

import numpy as np
import pytest
from scipy import ndimage, spatial

from support.gimp import Code
from support.pictures import colors_of, disk, edge_pixels, photo, regions, with_alpha


@pytest.mark.parametrize("side, width", [(512, 3), (512, 8), (512, 15), (2000, 24)])
def test_a_brush_of_min_width_reaches_through_every_region(gimp, side, width):
    labels, _ = gimp.labels("posterize", photo(side, side), 6, f"min-width={width}")
    brush = disk(width / 2 - 0.5)
    missed = necks = 0
    for value in range(6):
        ink = labels == value
        fits = ndimage.binary_erosion(ink, brush)
        missed += (ink & ~ndimage.binary_dilation(fits, brush)).sum()
        pieces, count = ndimage.label(ink)
        assert set(np.unique(pieces[fits])) == set(range(1, count + 1)), "a sliver"
        slides = ndimage.binary_erosion(ink, disk(max(0.4 * width - 0.5, 1)))
        necks += len(np.unique(ndimage.label(slides, np.ones((3, 3)))[0][fits])) - count
    assert missed < 0.02 * side * side, "more than the corners"
    assert necks == 0


@pytest.mark.parametrize(
    "options", ["output=separations", "output=separations trap=3", "output=stacked"]
)
def test_separations_together_show_exactly_the_poster(gimp, options):
    alpha = np.clip(np.arange(160) * 9 - 60, 0, 255)
    image, source = gimp.open(with_alpha(photo(), alpha))
    inks = "palette=#e51,#000,#fff,#777 "
    poster = gimp.pixels(gimp.run("posterize", image, source, 2, inks).layer)
    group = gimp.run("posterize", image, source, 2, inks + options).layer
    children = gimp.items("gimp-item-get-children", group)
    assert gimp.names(children) == ["2 #000000", "4 #777777", "1 #ee5511", "3 #ffffff"]
    assert (gimp.pixels(group)[poster[..., 3] > 0] == poster[poster[..., 3] > 0]).all()
    darker = np.zeros(poster.shape[:2], bool)
    for child in children:
        pixels = gimp.pixels(child)
        (color,) = colors_of(pixels)
        own = (poster[..., :3] == color).all(axis=2) & (alpha > 0)
        spread = {"d": True, "3": ndimage.binary_dilation(own, disk(3)), "s": False}[options[-1]]
        assert ((pixels[..., 3] > 0) == own | (spread & darker & (alpha == 255))).all()
        darker |= own
    gimp.call("gimp-item-set-visible", children[0], 0)
    assert (0, 0, 0) not in colors_of(gimp.pixels(group))


def curves_of(gimp, path):
    """The control points of each stroke, as segments of four."""
    for stroke in gimp.items("gimp-path-get-strokes", path):
        *_, flat, closed = gimp.results("gimp-path-stroke-get-points", path, stroke)
        assert closed
        before, anchor, after = np.reshape(flat, (-1, 3, 2)).transpose(1, 0, 2)
        yield np.stack([anchor, after, np.roll(before, -1, 0), np.roll(anchor, -1, 0)], 1)


def trace(segments):
    t = np.linspace(0, 1, 200)[:, None]
    basis = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3])
    return (basis @ segments).reshape(-1, 2)


def test_paths_are_shared_few_and_within_a_pixel(gimp):
    image, source = gimp.open(photo(400, 400))
    labels = gimp.export(gimp.run("posterize", image, source, 4, "output=labels").image)
    result = gimp.run("posterize", image, source, 4, "boundaries=path")
    paths = gimp.items("gimp-image-get-paths", image)
    assert gimp.names(paths) == [
        f"{k + 1} {c['hex']}" for k, c in enumerate(result.report["colors"])
    ]
    inner = []
    for value, path in enumerate(paths):
        segments = np.concatenate(list(curves_of(gimp, path)))
        ink = np.pad(labels == value, 1)
        upright, level = np.argwhere(ink[:, 1:] != ink[:, :-1]), np.argwhere(ink[1:] != ink[:-1])
        cracks = np.vstack(
            [upright + (-1 + step, 0) for step in (0, 0.25, 0.5, 0.75, 1)]
            + [level + (0, -1 + step) for step in (0, 0.25, 0.5, 0.75, 1)]
        )
        assert spatial.cKDTree(cracks[:, ::-1]).query(trace(segments))[0].max() <= 1
        assert len(segments) < (len(upright) + len(level)) / 9
        on_frame = np.isclose(segments, 0).all(axis=1) | np.isclose(segments, 400).all(axis=1)
        inner += [tuple(map(tuple, s)) for s in segments[~on_frame.any(axis=1)].round(3).tolist()]

        gimp.call("gimp-image-select-item", image, 2, path)
        layer = gimp.call("new-layer", image, "Fill", 400, 400, 1)
        gimp.call("gimp-image-insert-layer", image, layer, 0, 0)
        gimp.call("gimp-drawable-edit-fill", layer, Code("FILL-WHITE"))
        gimp.call("gimp-selection-none", image)
        wrong = (gimp.pixels(layer)[..., 3] > 127) != (labels == value)
        assert not (wrong & ~edge_pixels(labels)).any() and wrong.mean() < 0.01
    assert {segment[::-1] for segment in inner} == set(inner)


def test_corners_stay_corners_and_a_circle_needs_few_nodes(gimp):
    y, x = np.mgrid[:200, :400]
    box = (x >= 20) & (x < 150) & (y >= 30) & (y < 170)
    shapes = np.where(box, 0, np.where(np.hypot(x - 290, y - 100) < 80, 128, 255))
    image, source = gimp.open(shapes.astype(np.uint8))
    gimp.call("gimp-layer-set-offsets", source, 5, -7)
    gimp.run("posterize", image, source, 3, "smoothness=0 boundaries=path")
    square, circle, _ = (
        list(curves_of(gimp, p)) for p in gimp.items("gimp-image-get-paths", image)
    )
    assert sorted(square[0][:, 0].tolist()) == [[25, 23], [25, 163], [155, 23], [155, 163]]
    assert len(circle) == 1 and len(circle[0]) <= 8


def test_each_roomy_region_has_its_number_and_the_legend_its_colors(gimp):
    image, source = gimp.open(photo(900, 900))
    options = "smoothness=60 min-width=10 boundaries=layer line-width=1"
    labels, _ = gimp.labels("posterize", photo(900, 900), 12, options)
    result = gimp.run("posterize", image, source, 12, options + " numbers=yes")
    legend, numbers = gimp.layers(image)[:2]
    assert gimp.names([legend, numbers]) == ["Legend", "Numbers"]
    ink = gimp.pixels(numbers)[..., 3] > 0
    assert not (ink & (gimp.pixels(result.boundaries)[..., 3] > 0)).any()
    pieces = regions(labels)
    numbered = np.unique(pieces[ink])
    assert len(numbered) == result.report["regions"] - result.report["unnumbered"]
    assert result.report["unnumbered"] < 0.1 * result.report["regions"]
    depth = ndimage.distance_transform_edt(np.pad(~edge_pixels(labels), 1))[1:-1, 1:-1]
    shapes = {}
    for piece in numbered:
        ys, xs = np.nonzero(ink & (pieces == piece))
        middle = (ys.min() + ys.max()) // 2, (xs.min() + xs.max()) // 2
        assert depth[middle] >= 0.85 * depth[pieces == piece].max() - 1.5
        glyphs = ink[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
        assert shapes.setdefault((glyphs.shape, glyphs.tobytes()), labels[middle]) == labels[middle]
    assert gimp.results("gimp-drawable-get-offsets", legend) == [0, 900]
    assert gimp.call("gimp-image-get-height", image) == 900 + len(gimp.pixels(legend))
    assert colors_of(gimp.pixels(legend)) == colors_of(result.palette) | {(0, 0, 0)}


def test_antialiasing_blends_only_the_edges(gimp, tool):
    image, source = gimp.open(photo(300, 300))
    hard, soft = (
        gimp.run(tool, image, source, 6, f"boundaries=layer antialias={word}")
        for word in ("no", "yes")
    )
    labels = gimp.export(gimp.run(tool, image, source, 6, "output=labels").image)
    changed = (gimp.pixels(hard.layer) != gimp.pixels(soft.layer)).any(axis=2)
    assert changed.sum() > 0.3 * edge_pixels(labels).sum()
    assert not (changed & ~ndimage.binary_dilation(edge_pixels(labels))).any()
    lines = [gimp.pixels(result.boundaries)[..., 3] for result in (hard, soft)]
    assert len(np.unique(lines[1])) > 50 and ((lines[1] > 127) == (lines[0] > 0)).mean() > 0.999
