"""Every kind of drawable, selection and stack that GIMP can hand over."""

import numpy as np
import pytest

from support.gimp import MAJOR, Code, GimpError
from support.pictures import as_labels, colors_of, photo, with_alpha


def test_hidden_color_has_no_effect_and_soft_alpha_is_kept(gimp, tool):
    alpha = np.clip(np.arange(160) * 3 - 100, 0, 255)
    results = []
    for hidden in ((0, 255, 0), (0, 0, 0)):
        rgb = np.where(alpha[:, None] > 0, photo(), np.uint8(hidden))
        results.append(gimp.pixels(gimp.run(tool, *gimp.open(with_alpha(rgb, alpha)), 6).layer))
    assert (results[0] == results[1]).all()
    assert (results[0][..., 3] == alpha).all() and len(colors_of(results[0])) == 6


def test_deep_soft_alpha_is_kept_to_the_last_bit(gimp, tool):
    alpha = np.random.default_rng(1).integers(0, 65536, (128, 160))
    alpha[0, :4] = 0, 1, 65534, 65535
    result = gimp.run(tool, *gimp.open(with_alpha(photo().astype(np.uint16) * 257, alpha)), 4)
    assert (gimp.pixels(result.layer, "u16-gamma")[..., 3] == alpha).all()


def test_feathered_holed_and_scattered_selections_on_an_offset_layer(gimp, tool):
    image, source = gimp.open(photo())
    gimp.call("gimp-layer-set-offsets", source, -30, 20)
    gimp.call("gimp-image-select-ellipse", image, 2, -10, 10, 110, 100)
    gimp.call("gimp-image-select-rectangle", image, 1, 30, 50, 20, 20)
    gimp.call("gimp-selection-feather", image, 6)
    for x in (110, 118, 126, 150):
        gimp.call("gimp-image-select-rectangle", image, 0, x, 120, 2, 1)
    result = gimp.run(tool, image, source, 9, "boundaries=layer")
    selection = gimp.call("gimp-image-get-selection", image)
    for layer in (result.layer, result.boundaries):
        assert gimp.results("gimp-drawable-get-offsets", layer) == [-30, 20]
    row = [gimp.call("gimp-selection-value", image, x, 60) for x in range(130)]
    assert selection > 0 and 0 < row[100] < 255
    gimp.call("gimp-selection-none", image)
    alpha, lines = gimp.pixels(result.layer)[..., 3], gimp.pixels(result.boundaries)[..., 3]
    assert alpha.shape == (128, 160) and alpha[40, 30:].tolist() == row
    assert not alpha[:, :30].any() and alpha[100, 140:142].all() and not alpha[100, 142:148].any()
    assert lines.any() and (lines <= alpha).all()


def test_a_selection_gives_what_its_crop_would(gimp, tool):
    image, source = gimp.open(photo())
    gimp.call("gimp-image-select-rectangle", image, 2, 40, 10, 90, 100)
    layer = gimp.run(tool, image, source, 5).layer
    gimp.call("gimp-selection-none", image)
    crop = gimp.run(tool, *gimp.open(photo()[10:110, 40:130]), 5)
    assert (gimp.pixels(layer)[10:110, 40:130] == gimp.pixels(crop.layer)).all()


def test_locked_layers_groups_and_masks(gimp, tool):
    image, source = gimp.open(photo())
    expected = gimp.pixels(gimp.run(tool, *gimp.open(photo()), 4).layer)
    group = gimp.call("gimp-group-layer-new", image, "Group")
    gimp.call("gimp-image-insert-layer", image, group, 0, 0)
    gimp.call("gimp-image-reorder-item", image, source, group, 0)
    mask = gimp.call("gimp-layer-create-mask", source, 5)
    gimp.call("gimp-layer-add-mask", source, mask)
    gimp.call("gimp-layer-set-apply-mask", source, 0)
    for item in (source, group):
        gimp.call("gimp-item-set-lock-content", item, 1)
    gimp.call("gimp-item-set-lock-position", source, 1)

    of_group = gimp.run(tool, image, group, 4).layer
    of_layer = gimp.run(tool, image, source, 4).layer
    of_mask = gimp.run(tool, image, mask, 4).layer
    assert gimp.layers(image) == [of_group, group]
    assert gimp.items("gimp-item-get-children", group) == [of_layer, of_mask, source]
    assert (gimp.pixels(of_group) == expected).all() and (gimp.pixels(of_layer) == expected).all()
    grays = colors_of(gimp.pixels(of_mask))
    assert len(grays) == 4 and all(r == g == b for r, g, b in grays)


def test_a_channel_is_read_as_its_values(gimp, tool):
    image, source = gimp.open(photo())
    gimp.call("gimp-image-select-rectangle", image, 2, 0, 0, 80, 128)
    channel = gimp.call("gimp-selection-save", image)
    gimp.call("gimp-selection-none", image)
    result = gimp.run(tool, image, channel, 2)
    assert gimp.layers(image) == [result.layer, source]
    assert (gimp.pixels(result.layer)[..., 0] == np.where(np.arange(160) < 80, 255, 0)).all()


def test_a_text_layer_stays_text(gimp, tool):
    image, _ = gimp.open(photo())
    gimp.call("gimp-fonts-refresh")
    font = "Sans" if MAJOR == 2 else Code("(car (gimp-context-get-font))")
    text = gimp.call("gimp-text-layer-new", image, "Ink", font, 60, Code("UNIT-PIXEL"))
    gimp.call("gimp-image-insert-layer", image, text, 0, 0)
    result = gimp.run(tool, image, text, 3)
    assert gimp.call("gimp-item-id-is-text-layer", text)
    alpha = gimp.pixels(text)[..., 3]
    assert alpha.any() and (gimp.pixels(result.layer)[..., 3] == alpha).all()


def test_a_floating_selection_stays_afloat(gimp, tool):
    image, source = gimp.open(photo())
    floating = gimp.call("gimp-layer-copy", source, *[0] * (MAJOR == 2))
    gimp.call("gimp-floating-sel-attach", floating, source)
    gimp.call("gimp-layer-set-offsets", floating, 9, 7)
    result = gimp.run(tool, image, floating, 4)
    assert gimp.layers(image) == [floating, result.layer, source]
    assert gimp.results("gimp-drawable-get-offsets", result.layer) == [9, 7]
    gimp.call("gimp-floating-sel-remove", floating)
    assert len(colors_of(gimp.pixels(result.layer))) == 4


@pytest.mark.parametrize("width, height", [(1, 1), (1, 40), (40, 1), (5, 5)])
def test_tiny_pictures_with_more_colors_or_cells_than_pixels(gimp, tool, width, height):
    pixels = np.random.default_rng(2).integers(0, 256, (height, width, 3), np.uint8)
    options = {"posterize": "smoothness=0", "segment": "window=999 lambda=0"}.get(tool, "")
    result = gimp.run(tool, *gimp.open(pixels), 256, options + " boundaries=layer antialias=no")
    assert (gimp.pixels(result.layer)[..., :3] == pixels).all()
    assert result.report["regions"] == width * height
    labels, _ = gimp.labels(tool, pixels, 3, "window=999" * (tool == "segment"))
    assert labels.max() + 1 == min(3, width * height)


def test_a_picture_of_one_color(gimp, tool):
    result = gimp.run(tool, *gimp.open(np.full((30, 40, 3), (9, 99, 199), np.uint8)), 5)
    assert as_labels(gimp.pixels(result.layer)).max() == 0
    assert colors_of(gimp.pixels(result.layer)) == {(9, 99, 199)}


def test_nothing_to_work_on_is_said_clearly(gimp, tool):
    image, source = gimp.open(with_alpha(photo(), 0))
    with pytest.raises(GimpError, match="the layer is empty"):
        gimp.run(tool, image, source, 4)
    gimp.call("gimp-layer-set-offsets", source, 100, 0)
    gimp.call("gimp-image-select-rectangle", image, 2, 0, 0, 50, 50)
    with pytest.raises(GimpError, match="selection misses the layer"):
        gimp.run(tool, image, source, 4)
    assert gimp.layers(image) == [source]
