"""The three forms of result, and the boundary layer."""

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from support.gimp import Gimp
from support.pictures import (
    as_labels,
    bench,
    colors_of,
    edge_pixels,
    outline_length,
    photo,
    regions,
    with_alpha,
)


def test_poster_is_a_new_layer_of_the_reported_colors(gimp):
    image, source = gimp.open(photo(320, 320))
    result = gimp.run("posterize", image, source, 8)
    assert (result.image, result.boundaries) == (image, -1)
    assert gimp.layers(image) == [result.layer, source]
    assert (gimp.pixels(source)[..., :3] == photo(320, 320)).all()
    poster = gimp.pixels(result.layer)[..., :3]
    assert colors_of(poster) == colors_of(result.palette) and len(result.palette) == 8
    assert (np.diff((result.palette / 255) ** 2.2 @ [0.2126, 0.7152, 0.0722]) > 0).all()
    for color, entry in zip(result.palette, result.report["colors"]):
        assert (poster == color).all(axis=2).mean() == pytest.approx(entry["coverage"])
    sizes = np.bincount(regions(as_labels(poster)).ravel())[1:]
    assert len(sizes) == result.report["regions"] and sizes.min() >= 16
    assert np.abs(poster.astype(int) - photo(320, 320)).mean() < 20


def test_the_three_outputs_and_the_bench_agree(gimp, tool, tmp_path):
    image, source = gimp.open(photo())
    layer = gimp.run(tool, image, source, 6)
    indexed = gimp.run(tool, image, source, 6, "output=indexed")
    labels = gimp.export(gimp.run(tool, image, source, 6, "output=labels").image)
    assert gimp.call("gimp-image-get-base-type", indexed.image) == 2
    assert (gimp.pixels(indexed.layer) == gimp.pixels(layer.layer)).all()
    assert labels.ndim == 2 and set(labels.ravel()) == set(range(6))
    Image.fromarray(photo()).save(tmp_path / "in.ppm")
    bench(tool, 6, "", tmp_path / "in.ppm", tmp_path / "out.pgm")
    assert (np.asarray(Image.open(tmp_path / "out.pgm")) == labels).all()
    if tool != "superpixels":
        gimp.call("save-file", indexed.image, tmp_path / "indexed.png")
        saved = Image.open(tmp_path / "indexed.png")
        assert (np.asarray(saved) == labels).all()
        assert saved.getpalette()[:18] == indexed.palette.ravel().tolist()


def test_baseline_kernels_on_one_thread_give_the_same_pixels(gimp):
    with Gimp(EWCVT_ISA="baseline", EWCVT_THREADS="1") as plain:
        for tool in ("posterize", "superpixels", "segment"):
            assert (plain.labels(tool, photo(), 9)[0] == gimp.labels(tool, photo(), 9)[0]).all()


def test_smoothness_min_area_detail_and_seed_take_effect(gimp):
    def run(options):
        return gimp.labels("posterize", photo(256, 256), 12, options)[0]

    lengths = [outline_length(run(f"smoothness={s}")) for s in (0, 35, 70, 100)]
    assert lengths == sorted(lengths, reverse=True) and lengths[0] > 3 * lengths[3]
    assert np.bincount(regions(run("smoothness=0 min-area=90")).ravel())[1:].min() >= 90
    assert outline_length(run("detail=100")) > outline_length(run("detail=0"))
    assert (run("seed=5") == run("seed=5")).all() and (run("seed=5") != run("seed=6")).any()


@pytest.mark.parametrize(
    "count, suffix, dtype",
    [
        (256, "png", "uint8"),
        (257, "png", "uint16"),
        (5000, "tif", "uint16"),
        (70000, "tif", "uint32"),
    ],
)
def test_labels_survive_export_at_any_depth(gimp, count, suffix, dtype):
    result = gimp.run("superpixels", *gimp.open(photo(400, 400)), count, "output=labels")
    labels = gimp.export(result.image, suffix)
    assert suffix == "png" or labels.dtype == dtype
    assert (np.unique(labels) == np.arange(count)).all()
    assert result.report == {"regions": count}


def test_labels_have_alpha_only_where_pixels_took_no_part(gimp):
    alpha = np.full((128, 160), 7)
    assert gimp.labels("posterize", with_alpha(photo(), alpha), 4)[0].ndim == 2
    alpha[:20] = 0
    labels = gimp.labels("posterize", with_alpha(photo(), alpha), 4)[0]
    assert (labels[..., 1] == np.where(alpha, 255, 0)).all()


def test_cells_have_their_mean_colors_or_make_a_mosaic(gimp):
    image, source = gimp.open(photo())
    cells = gimp.export(gimp.run("superpixels", image, source, 300, "output=labels").image)
    means = np.dstack([ndimage.mean(photo()[..., c], cells, range(300))[cells] for c in range(3)])
    painted = gimp.pixels(gimp.run("superpixels", image, source, 300).layer)[..., :3]
    assert np.abs(painted - means).max() <= 0.5
    mosaic = gimp.run("superpixels", image, source, 300, "colors=5 boundaries=layer")
    tiles = as_labels(gimp.pixels(mosaic.layer))
    assert tiles.max() == 4 and len(mosaic.palette) == 5
    assert len(np.unique(cells.astype(int) * 5 + tiles)) == 300
    assert gimp.pixels(mosaic.boundaries)[..., 3][edge_pixels(cells)].mean() > 240


@pytest.mark.parametrize("width", [1, 2, 3, 8, 21])
def test_lines_are_even_in_every_direction(gimp, width):
    y, x = np.mgrid[:300, :400]
    radius = np.hypot(x - 149.5, y - 149.5)
    shapes = np.where((radius < 100) | (x >= 350), 255, 0).astype(np.uint8)
    options = f"smoothness=0 boundaries=layer line-width={width} line-color=#F80"
    result = gimp.run("posterize", *gimp.open(np.dstack([shapes] * 3)), 2, options)
    assert gimp.layers(result.image)[:2] == [result.boundaries, result.layer]
    lines = gimp.pixels(result.boundaries)
    assert colors_of(lines) == {(255, 136, 0)} and set(lines[..., 3].ravel()) == {0, 255}
    drawn = lines[..., 3] > 0
    assert (drawn[:, 300:].sum(axis=1) == width).all()
    ring = drawn & (x < 300)
    assert np.abs(radius[ring] - 100).max() <= width / 2 + 0.6
    sectors = ((np.arctan2(y - 149.5, x - 149.5)[ring] / np.pi + 1) * 6).astype(int)
    assert np.abs(np.bincount(sectors) / (2 * np.pi * 100 / 12) - width).max() < 0.3
    assert ndimage.label(~drawn)[1] == 3


def test_an_indexed_result_gets_one_more_entry_for_its_lines(gimp):
    options = "output=indexed boundaries=layer line-color=#00ff00"
    result = gimp.run("posterize", *gimp.open(photo()), 5, options)
    assert gimp.layers(result.image) == [result.boundaries, result.layer]
    assert colors_of(gimp.pixels(result.boundaries)) == {(0, 255, 0)}
    assert colors_of(gimp.pixels(result.layer)) == colors_of(result.palette)


def test_the_same_settings_look_the_same_at_2_and_12_megapixels(gimp):
    def poster(side):
        enlarged = np.asarray(Image.fromarray(photo(512, 512)).resize((side, side), Image.BICUBIC))
        labels, result = gimp.labels("posterize", enlarged, 8)
        small = np.asarray(Image.fromarray(labels).resize((500, 500), Image.NEAREST))
        return result.palette[small], outline_length(labels) / side

    (small, small_outline), (large, large_outline) = poster(1414), poster(3464)
    assert (np.abs(small - large).max(axis=2) < 12).mean() > 0.93
    assert small_outline == pytest.approx(large_outline, rel=0.1)
