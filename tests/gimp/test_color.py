"""Precisions, profiles and indexed images."""

import numpy as np
import pytest
from PIL import Image

from support.gimp import PRECISIONS
from support.pictures import adobe_rgb_profile, as_labels, colors_of, photo, to_srgb, with_alpha


def labels_of(gimp, tool, image, source, count=6):
    return gimp.export(gimp.run(tool, image, source, count, "output=labels").image)


@pytest.mark.parametrize("precision", [p for p in PRECISIONS if not p.startswith("u8")])
def test_every_precision_gives_the_same_result(gimp, tool, precision):
    alpha = PRECISIONS[precision] % 200 < 100
    image, source = gimp.open(with_alpha(photo(), 255) if alpha else photo())
    expected = gimp.run(tool, image, source, 6)
    pixels = gimp.pixels(expected.layer)
    gimp.call("gimp-image-convert-precision", image, PRECISIONS[precision])
    result = gimp.run(tool, image, source, 6)
    assert result.report == expected.report
    assert (gimp.pixels(result.layer) == pixels).all()


def test_eight_linear_bits_give_what_their_own_colors_would(gimp, tool):
    image, source = gimp.open(photo())
    gimp.call("gimp-image-convert-precision", image, PRECISIONS["u8-linear"])
    linear = labels_of(gimp, tool, image, source)
    gimp.call("gimp-image-convert-precision", image, PRECISIONS["u16-gamma"])
    assert (linear == labels_of(gimp, tool, image, source)).mean() > 0.98


@pytest.mark.parametrize("precision", ["u8-gamma", "u16-linear", "float-gamma"])
def test_gray_behaves_like_the_same_picture_in_rgb(gimp, tool, precision):
    gray = photo()[..., 1]
    expected = gimp.pixels(gimp.run(tool, *gimp.open(np.dstack([gray] * 3)), 6).layer)
    image, source = gimp.open(with_alpha(gray, 255) if "16" in precision else gray)
    if precision != "u8-gamma":
        gimp.call("gimp-image-convert-precision", image, PRECISIONS[precision])
    assert (gimp.pixels(gimp.run(tool, image, source, 6).layer) == expected).all()


@pytest.mark.parametrize("entries", [40, 256])
def test_indexed_images_keep_their_entries_and_other_layers(gimp, tool, entries):
    picture = Image.fromarray(photo()).quantize(entries, dither=Image.Dither.NONE)
    rgb = np.asarray(picture.convert("RGB"))
    image, source = gimp.open(picture)
    assert gimp.call("gimp-image-get-base-type", image) == 2
    result = gimp.run(tool, image, source, 6, "boundaries=layer line-color=#00ff00")
    assert gimp.call("gimp-drawable-is-indexed", result.layer)
    assert (gimp.pixels(source)[..., :3] == rgb).all()
    poster = gimp.pixels(result.layer)
    expected = gimp.pixels(gimp.run(tool, *gimp.open(rgb), 6).layer)
    if entries == 256:
        assert colors_of(poster) <= colors_of(rgb)
        assert np.abs(poster.astype(int) - expected).mean() < 8
    else:
        assert (poster == expected).all()
        assert colors_of(gimp.pixels(result.boundaries)) == {(0, 255, 0)}


@pytest.mark.parametrize("precision", ["u8-gamma", "u16-gamma", "float-linear"])
@pytest.mark.parametrize("output", ["layer", "indexed", "separations"])
def test_a_profile_comes_back_unshifted(gimp, tool, output, precision, tmp_path):
    stripes = np.repeat(np.uint8([[[90, 170, 70], [170, 70, 60], [70, 90, 170]]]), 20, 1)
    stripes = np.repeat(stripes, 20, 0)
    image, source = gimp.open(stripes, icc_profile=adobe_rgb_profile())
    if precision != "u8-gamma":
        gimp.call("gimp-image-convert-precision", image, PRECISIONS[precision])
    result = gimp.run(tool, image, source, 3, f"output={output}")
    pixels = gimp.pixels(result.layer)
    profile = Image.open(gimp.home / "out.png").info.get("icc_profile")
    assert np.abs(to_srgb(pixels, profile) - to_srgb(stripes, adobe_rgb_profile())).max() <= 3


def test_a_profile_is_clustered_in_its_true_colors(gimp):
    """As sRGB the middle stripe is nearest to the left one, as Adobe RGB to the right one."""
    stripes = np.repeat(
        np.repeat(np.uint8([[[70, 100, 40], [20, 100, 30], [80, 150, 50]]]), 20, 1), 20, 0
    )
    options = "smoothness=0 detail=0 output=labels"
    for profile, joins in ((None, 0), (adobe_rgb_profile(), 50)):
        image, source = gimp.open(stripes, icc_profile=profile)
        labels = gimp.export(gimp.run("posterize", image, source, 2, options).image)[0]
        assert labels[30] == labels[joins] != labels[50 - joins]


def test_wild_floats_count_as_black_or_white(gimp, tool):
    tame = (photo() / np.float32(255)) ** 2
    tame[:4, :40], tame[4:8, :40] = 0, 1
    wild = tame.copy()
    wild[0, :40], wild[1, :40], wild[2, :40] = np.nan, -np.inf, -3
    wild[4, :40], wild[5, :40] = np.inf, 1e30
    results = [gimp.run(tool, *gimp.open(pixels), 6) for pixels in (tame, wild)]
    assert results[0].report == results[1].report
    assert (gimp.pixels(results[0].layer) == gimp.pixels(results[1].layer)).all()


@pytest.mark.parametrize("dtype, precision", [(np.uint8, "u8-gamma"), (np.uint16, "u16-gamma")])
def test_256_of_256_colors_come_back_unchanged(gimp, dtype, precision):
    random = np.random.default_rng(3)
    palette = random.integers(0, np.iinfo(dtype).max + 1, (256, 3), dtype)
    pixels = palette[random.permutation(64 * 64).reshape(64, 64) % 256]
    image, source = gimp.open(pixels)
    for tool, options in (("posterize", "smoothness=0 min-area=0"), ("segment", "")):
        result = gimp.run(tool, image, source, 256, options)
        assert (gimp.pixels(result.layer, precision)[..., :3] == pixels).all()


def test_few_colors_are_kept_and_none_is_invented(gimp):
    pixels = photo(256, 256) // 128 * 200 + 20
    result = gimp.run("posterize", *gimp.open(pixels), 16)
    assert colors_of(gimp.pixels(result.layer)) <= colors_of(pixels)
    assert (gimp.pixels(result.layer)[..., :3] == pixels).all(axis=2).mean() > 0.95


@pytest.mark.parametrize("count", [2, 8, 32])
def test_exactly_n_colors_with_no_near_twins(gimp, tool, count):
    cells = (2000, f"colors={count}") if tool == "superpixels" else (count, "")
    result = gimp.run(tool, *gimp.open(photo(256, 256)), *cells)
    assert as_labels(gimp.pixels(result.layer)).max() + 1 == count
    gaps = np.linalg.norm(result.palette[:, None] - result.palette, axis=2)
    assert np.sort(gaps, axis=1)[:, 1].min() > 8
