"""Kills, limits and a lack of memory leave the image as it was."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

from support.gimp import BUILD, Gimp, GimpError, call_text, new_home, wait_for
from support.pictures import photo


def blank(gimp, width, height):
    image = gimp.call("gimp-image-new", width, height, 0)
    layer = gimp.call("new-layer", image, "Blank", width, height, 0)
    gimp.call("gimp-image-insert-layer", image, layer, 0, 0)
    gimp.call("gimp-image-clean-all", image)
    return image, layer


def busy_plug_in(gimp):
    """The id of our plug-in under this GIMP, once it has computed for a while."""
    listed = subprocess.run(
        ["pgrep", "-x", "ewcvt", "-P", str(gimp.process.pid)], capture_output=True, text=True
    ).stdout.split()
    ticks = listed and Path(f"/proc/{listed[0]}/stat").read_text().split()[13]
    return int(listed[0]) if ticks and int(ticks) > 40 else None


@pytest.mark.parametrize(
    "tool, count, options",
    [
        ("posterize", 256, "min-width=30 smoothness=2 boundaries=layer line-width=200"),
        ("superpixels", 30, "method=published radius=20"),
        ("segment", 200, "tolerance=0 shape=disk window=9"),
    ],
)
def test_a_kill_while_computing_leaves_no_trace(tool, count, options):
    noise = np.random.default_rng(4).integers(0, 256, (2500, 2500, 3), np.uint8)
    with Gimp() as gimp:
        image, source = gimp.open(noise)
        gimp.call("gimp-image-clean-all", image)
        before = gimp.state(image)
        gimp.send(call_text(tool, image, source, count, options))
        os.kill(wait_for(lambda: busy_plug_in(gimp)), 9)
        with pytest.raises(GimpError):
            gimp.receive()
        assert gimp.state(image) == before
        assert gimp.call("gimp-image-undo-is-enabled", image)
        assert "undo" not in gimp.log_path.read_text().lower()


def test_a_picture_past_the_limit_is_refused(gimp, tool):
    image, layer = blank(gimp, 40000, 25001)
    before = gimp.state(image)
    with pytest.raises(GimpError, match="the limit is 1000 megapixels"):
        gimp.run(tool, image, layer, 4)
    assert gimp.state(image) == before
    gimp.call("gimp-image-delete", image)


def test_running_out_of_memory_is_said_clearly():
    home = new_home()
    folder = home / "gimp/plug-ins/ewcvt"
    folder.unlink()
    folder.mkdir()
    limit = "ulimit -v 1500000; export MALLOC_ARENA_MAX=1"
    (folder / "ewcvt").write_text(f'#!/bin/sh\n{limit}\nexec "{BUILD}/plug-ins/ewcvt/ewcvt" "$@"')
    (folder / "ewcvt").chmod(0o755)
    with Gimp(home=home) as gimp:
        gimp.owns_home = True
        for tool, side in (("posterize", 25000), ("superpixels", 25000), ("segment", 14000)):
            image, layer = blank(gimp, side, side)
            before = gimp.state(image)
            with pytest.raises(GimpError, match="not enough memory"):
                gimp.run(tool, image, layer, 4)
            assert gimp.state(image) == before
        assert gimp.run("posterize", *gimp.open(photo()), 4).report["regions"] > 4


@pytest.mark.huge
def test_200_megapixels_work(gimp, tool):
    image, source = gimp.open(photo(512, 512))
    gimp.call("gimp-image-undo-disable", image)
    gimp.call("gimp-context-set-interpolation", 1)
    gimp.call("gimp-image-scale", image, 16000, 12500)
    result = gimp.run(tool, image, source, 3000 if tool == "superpixels" else 8)
    gimp.call("gimp-context-set-interpolation", 0)
    gimp.call("gimp-image-remove-layer", image, source)
    gimp.call("gimp-image-scale", image, 512, 512)
    assert np.abs(gimp.export(image)[..., :3].astype(int) - photo(512, 512)).mean() < 20
    assert result.report["regions"] > 100
    gimp.call("gimp-image-delete", image)
