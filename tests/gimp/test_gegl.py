"""The GEGL operations, from the gegl command and as GIMP 3's layer filters."""

import subprocess

import numpy as np
import pytest
from PIL import Image

from support.gimp import MAJOR, environment
from support.pictures import colors_of, photo, with_alpha

CASES = [
    ("posterize", "colors", 6, "smoothness=60 antialias=yes"),
    ("posterize", "colors", 6, "palette=#000,#fff,#e51"),
    ("superpixels", "count", 200, "colors=9 method=published"),
]


@pytest.mark.parametrize("tool, count_name, count, options", CASES)
@pytest.mark.parametrize("tile, chunk", [("128x128", "1048576"), ("32x16", "4096")])
def test_the_same_pixels_whatever_the_tiling(
    gimp, tmp_path, tool, count_name, count, options, tile, chunk
):
    pixels = with_alpha(photo(300, 200), np.clip(np.arange(300) * 5 - 100, 0, 255))
    Image.fromarray(pixels).save(tmp_path / "in.png")
    subprocess.run(
        [
            "gegl",
            tmp_path / "in.png",
            "-o",
            tmp_path / "out.png",
            "--",
            f"ewcvt:{tool}",
            f"{count_name}={count}",
            *options.replace("=yes", "=true").split(),
        ],
        env=environment(gimp.home, GEGL_TILE_SIZE=tile, GEGL_CHUNK_SIZE=chunk),
        check=True,
    )
    expected = gimp.pixels(gimp.run(tool, *gimp.open(pixels), count, options).layer)
    actual = np.asarray(Image.open(tmp_path / "out.png"))
    assert (actual[..., 3] == expected[..., 3]).all()
    assert (actual == expected)[expected[..., 3] > 0].all()


@pytest.mark.skipif(MAJOR == 2, reason="GIMP 2.10 has no layer filters")
def test_a_layer_filter_survives_in_an_xcf_and_is_seen_by_the_procedures(gimp, tmp_path):
    options = "smoothness=55 lock=#000"
    expected = gimp.pixels(gimp.run("posterize", *gimp.open(photo()), 5, options).layer)
    image, source = gimp.open(photo())
    gimp.eval(
        f'(gimp-drawable-append-new-filter {source} "ewcvt:posterize" "Poster" '
        'LAYER-MODE-REPLACE 1.0 #:colors 5 #:smoothness 55.0 #:lock "#000")'
    )
    gimp.call("save-file", image, tmp_path / "live.xcf")
    reopened, layer = gimp.load(tmp_path / "live.xcf")
    assert len(gimp.items("gimp-drawable-get-filters", layer)) == 1
    assert (gimp.export(reopened)[..., :3] == expected[..., :3]).all()
    assert colors_of(gimp.run("segment", reopened, layer, 9).palette) == colors_of(expected)
