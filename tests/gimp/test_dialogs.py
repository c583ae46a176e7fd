"""The dialogs, in GIMP's real window."""

import shutil
import time

import numpy as np
import pytest
from PIL import Image

from support.gimp import wait_for
from support.pictures import colors_of, photo
from support.window import Desktop, Screen, window_home


@pytest.fixture(scope="module")
def screen():
    with Screen() as running:
        yield running


@pytest.fixture(scope="module")
def running_desktop(screen):
    home = window_home()
    with Desktop(screen, home) as running:
        yield running
    shutil.rmtree(home)


@pytest.fixture
def desktop(running_desktop):
    shutil.rmtree(running_desktop.home / "gimp/ewcvt", ignore_errors=True)
    yield running_desktop
    ours = [line for line in running_desktop.log().splitlines() if "(ewcvt:" in line]
    assert all("ewcvt-DEBUG" in line for line in ours), ours


def shown(desktop, pixels):
    image, source = desktop.open(pixels)
    desktop.call("gimp-image-clean-all", image)
    desktop.show(image)
    return image, source


def new_layers(desktop, image, count):
    wait_for(lambda: len(desktop.layers(image)) == count)
    time.sleep(0.3)
    return desktop.layers(image)


def test_ok_gives_the_batch_result_and_one_undo_removes_it(desktop, tool):
    image, source = shown(desktop, photo(320, 240))
    desktop.open_dialog(tool)
    left, top, right, bottom = desktop.screen.box(desktop.dialog)
    assert left >= 0 and top >= 0 and right <= 1366 and bottom <= 768
    desktop.change("l", "5")
    desktop.screen.keys("alt+b", "Down")
    desktop.close_dialog("o")
    lines, layer, _ = new_layers(desktop, image, 3)
    expected = desktop.run(tool, *desktop.open(photo(320, 240)), 5, "boundaries=layer")
    assert (desktop.pixels(layer) == desktop.pixels(expected.layer)).all()
    assert (desktop.pixels(lines) == desktop.pixels(expected.boundaries)).all()
    desktop.press("ctrl+z")
    assert new_layers(desktop, image, 1) == [source]
    assert not desktop.call("gimp-image-is-dirty", image)


def test_cancel_in_mid_preview_leaves_the_image_untouched(desktop, tool):
    noise = np.random.default_rng(5).integers(0, 256, (2000, 2000, 3), np.uint8)
    image, _ = shown(desktop, noise)
    before = desktop.state(image)
    desktop.open_dialog(tool, wait=False)
    desktop.screen.keys("alt+l", "ctrl+a", "2", "5", "6", "Tab")
    desktop.close_dialog("c")
    time.sleep(0.5)
    assert desktop.state(image) == before and not (desktop.home / "gimp/ewcvt").exists()


def test_the_preview_is_the_final_result_scaled(desktop):
    image, _ = shown(desktop, photo(2400, 1800))
    desktop.open_dialog("posterize")
    time.sleep(0.5)
    preview = desktop.preview_picture()
    desktop.close_dialog("o")
    final = Image.fromarray(desktop.pixels(new_layers(desktop, image, 2)[0])[..., :3])
    zoom = min(preview.width / 2400, preview.height / 1800)
    width, height = round(2400 * zoom), round(1800 * zoom)
    left, top = (preview.width - width + 1) // 2, (preview.height - height + 1) // 2
    scaled = np.asarray(final.resize((width, height), Image.BOX)).astype(int)
    seen = np.asarray(preview.convert("RGB").crop((left, top, left + width, top + height)))
    agreement = (np.abs(seen - scaled).max(axis=2) <= 24).mean()
    assert agreement >= 0.97, agreement


def test_the_copied_call_and_repeat_give_what_ok_gave(desktop):
    image, source = shown(desktop, photo(320, 240))
    desktop.open_dialog("posterize")
    desktop.screen.keys("alt+p", "Down", "Down")
    desktop.change("s", "47")
    desktop.screen.keys("alt+y")
    script = wait_for(lambda: desktop.screen.output("xclip", "-o", "-selection", "clipboard"))
    desktop.close_dialog("o")
    expected = desktop.pixels(new_layers(desktop, image, 2)[0])
    assert "47" in script and "antialias" in script
    copied = desktop.eval(f"(let ((image {image}) (drawable {source})) {script})")
    assert (desktop.pixels(copied[1]) == expected).all()
    other, _ = shown(desktop, photo(320, 240))
    desktop.press("ctrl+f")
    assert (desktop.pixels(new_layers(desktop, other, 2)[0]) == expected).all()


def test_a_click_locks_a_swatch_and_reset_forgets_it(desktop):
    shown(desktop, photo(320, 240))
    desktop.open_dialog("posterize")
    _, _, height, x, y = desktop.previews()[-1]
    count = len(desktop.previews())
    desktop.screen.xdotool(
        "mousemove", "--window", desktop.dialog, x + 20, y + height + 24, "click", 1
    )
    time.sleep(0.7)
    desktop.screen.keys("l")
    wait_for(lambda: len(desktop.previews()) > count)
    darkest = desktop.run("posterize", *desktop.open(photo(320, 240)), 8).report["colors"][0]["hex"]
    for keys, locked in ((["alt+y"], True), (["alt+r", "alt+y"], False)):
        for key in keys:
            desktop.screen.keys(key)
            time.sleep(0.6)  # GTK 3 takes no keys while it animates a press
        wait_for(
            lambda: (darkest in desktop.screen.output("xclip", "-o", "-selection", "clipboard"))
            == locked
        )
    desktop.close_dialog("c")


def test_last_values_survive_a_restart_and_damage_falls_back_with_a_message():
    home = window_home()
    with Screen() as screen:
        with Desktop(screen, home) as first:
            image, _ = shown(first, photo())
            first.open_dialog("segment")
            first.change("l", "4")
            first.close_dialog("o")
            new_layers(first, image, 2)
        with Desktop(screen, home) as second:
            second.call("gimp-message-set-handler", 1)
            for clusters in (4, 2):
                image, _ = shown(second, photo())
                second.open_dialog("segment")
                second.close_dialog("o")
                assert len(colors_of(second.pixels(new_layers(second, image, 2)[0]))) == clusters
                assert ("are damaged" in second.log()) == (clusters == 2)
                (home / "gimp/ewcvt/segment.ini").write_bytes(b"[ewcvt]\nformat=1\nclusters=\xff")
    shutil.rmtree(home)
