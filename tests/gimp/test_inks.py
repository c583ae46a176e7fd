"""The user's own palettes, and focus."""

import numpy as np
import pytest
from scipy import ndimage

from support.gimp import GimpError
from support.pictures import colors_of, edge_pixels, photo

INKS = [(255, 255, 255), (0, 255, 0), (0, 0, 0), (238, 85, 17)]


def test_a_palette_gives_exactly_its_inks_in_its_order(gimp):
    labels, result = gimp.labels("posterize", photo(), 2, "palette=FFF,#00fF00,000000,#e51")
    assert list(map(tuple, result.palette)) == INKS
    assert set(labels.ravel()) == {0, 2, 3} and result.report["colors"][1]["coverage"] == 0
    assert labels[85, 45] == 3
    layer = gimp.run("posterize", *gimp.open(photo()), 2, "palette=FFF,#00fF00,000000,#e51").layer
    assert (gimp.pixels(layer)[..., :3] == np.array(INKS)[labels]).all()


def test_a_palette_by_name(gimp):
    lines = "".join(f"{r} {g} {b} Ink\n" for r, g, b in INKS)
    (gimp.home / "gimp/palettes/mine.gpl").write_text(
        f"GIMP Palette\nName: My inks (2)\n#\n{lines}"
    )
    for name in ("My inks (2)", "my INKS (2)"):
        result = gimp.run("posterize", *gimp.open(photo()), 8, f"palette='{name}'")
        assert list(map(tuple, result.palette)) == INKS


def test_locked_colors_are_kept_and_the_rest_fitted(gimp):
    result = gimp.run("posterize", *gimp.open(photo()), 6, "lock=#000,#ff6030")
    shown = colors_of(gimp.pixels(result.layer))
    assert len(shown) == 6 and shown > {(0, 0, 0), (255, 96, 48)}


def test_saving_a_palette_never_overwrites(gimp):
    image, source = gimp.open(photo())
    first, second = (gimp.run("posterize", image, source, n, "save-palette=Kept") for n in (3, 5))
    assert first.report["saved_palette"] == "Kept" != second.report["saved_palette"]
    for saved in (first, second):
        again = gimp.run(
            "posterize", image, source, 2, f"palette='{saved.report['saved_palette']}'"
        )
        assert (again.palette == saved.palette).all()
    assert len(list((gimp.home / "gimp/palettes").glob("Kept*"))) == 2


def test_colored_inks_in_a_gray_image_are_refused_or_go_to_a_new_one(gimp):
    image, source = gimp.open(photo()[..., 1])
    with pytest.raises(GimpError, match="grayscale image cannot hold colored inks"):
        gimp.run("posterize", image, source, 2, "palette=#008,#fe9")
    result = gimp.run("posterize", image, source, 2, "palette=#008,#fe9 output=indexed")
    assert colors_of(gimp.pixels(result.layer)) == {(0, 0, 136), (255, 238, 153)}


@pytest.mark.parametrize("count", [5, 8, 16])
def test_focus_lowers_the_error_inside_and_leaves_no_seam(gimp, count):
    image, source = gimp.open(photo(512, 512))
    face = np.zeros((512, 512), bool)
    face[60:190, 170:280] = True

    def run(options):
        result = gimp.run("posterize", image, source, count, options + " output=labels")
        labels = gimp.export(result.image)
        return labels, np.sqrt(((result.palette[labels] - photo(512, 512))[face] ** 2).mean())

    _, plain_error = run("")
    gimp.call("gimp-image-select-rectangle", image, 2, 170, 60, 110, 130)
    labels, error = run("focus=selection")
    assert labels.shape == (512, 512) and error < 0.9 * plain_error
    rim = face & ~ndimage.binary_erosion(face)
    near = ndimage.binary_erosion(face, iterations=3) & ~ndimage.binary_erosion(face, iterations=8)
    assert edge_pixels(labels)[rim].mean() < 1.25 * edge_pixels(labels)[near].mean()
    gimp.call("gimp-item-set-name", gimp.call("gimp-selection-save", image), "The face")
    gimp.call("gimp-selection-none", image)
    assert (run("focus='The face'")[0] == labels).all()
