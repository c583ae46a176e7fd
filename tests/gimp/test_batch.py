"""`make batch` and `make demo`, as users call them."""

import subprocess
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from support.gimp import ROOT, environment
from support.pictures import adobe_rgb_profile, colors_of, photo, to_srgb


def make(home, goal, **variables):
    command = ["make", "-s", goal] + [f"{name}={value}" for name, value in variables.items()]
    return subprocess.run(command, cwd=ROOT, env=environment(home), capture_output=True, text=True)


def read(path):
    return np.asarray(Image.open(path).convert("RGB"))


def test_awkward_names_equal_stems_and_a_bad_file(tmp_path):
    folder, out = tmp_path / "in $(touch x) 'a'", tmp_path / 'out "b" \\ $HOME'
    folder.mkdir()
    names = [
        "a b.png",
        "q\"uo'te.png",
        "back\\slash $x `id`.png",
        "é ü 猫.PNG",
        "%41.png",
        "same.png",
    ]
    for name in names + ["same.jpg"]:
        Image.fromarray(photo(60, 40)).save(folder / name)
    (folder / "broken.png").write_text("not a picture")
    run = make(tmp_path, "batch", IN=folder / "*.*", OUT=out, COLORS=3)
    assert (
        run.returncode != 0 and "1 of 8 files failed" in run.stderr and "broken.png" in run.stderr
    )
    stems = [name[:-4] for name in names[:-1]] + ["same-png", "same-jpg"]
    assert {path.name for path in out.iterdir()} == {f"{stem}-posterize.png" for stem in stems}
    assert all(len(colors_of(read(path))) == 3 for path in out.iterdir())


def test_nothing_is_overwritten_unless_told_and_a_source_never(tmp_path):
    Image.fromarray(photo(60, 40)).save(tmp_path / "a.png")
    result = tmp_path / "a-segment.png"
    result.write_text("mine")
    one = {"TOOL": "segment", "IN": tmp_path / "a.png", "OUT": tmp_path}
    assert "exists already" in make(tmp_path, "batch", **one).stderr
    assert result.read_text() == "mine"
    assert make(tmp_path, "batch", **one, OVERWRITE="yes").returncode == 0
    before = result.read_bytes()
    run = make(tmp_path, "batch", **{**one, "IN": tmp_path / "*.png"}, N=4, OVERWRITE="yes")
    assert run.returncode != 0 and "is a source" in run.stderr and result.read_bytes() == before
    (tmp_path / "link.png").symlink_to("a.png")
    assert make(tmp_path, "demo", IN=tmp_path / "a.png", OUT=tmp_path / "link.png").returncode != 0
    assert (read(tmp_path / "a.png") == photo(60, 40)).all()


def test_one_palette_for_all_files_and_an_svg_for_each(tmp_path):
    for name, pixels in {"a": photo(), "b": photo()[..., ::-1], "c": photo()[..., 1]}.items():
        Image.fromarray(pixels).save(tmp_path / f"{name}.png")
    run = make(
        tmp_path,
        "batch",
        IN=tmp_path / "?.png",
        OUT=tmp_path / "out",
        COLORS=6,
        SHARED_PALETTE="yes",
        OPTIONS="boundaries=path",
    )
    assert run.returncode == 0, run.stderr
    used = [colors_of(read(path)) for path in sorted((tmp_path / "out").glob("*.png"))]
    assert len(set.union(*used)) == 6 and used[0] != used[1]
    svg = ElementTree.parse(tmp_path / "out/a-posterize.svg")
    assert len(svg.findall("{http://www.w3.org/2000/svg}path")) == len(used[0])


def test_a_batch_knows_the_users_palettes(tmp_path):
    (tmp_path / "gimp/palettes").mkdir(parents=True)
    (tmp_path / "gimp/palettes/p.gpl").write_text("GIMP Palette\nName: Duo\n#\n0 0 90\n255 240 0\n")
    Image.fromarray(photo()).save(tmp_path / "a.png")
    make(tmp_path, "batch", IN=tmp_path / "a.png", OUT=tmp_path, OPTIONS="palette=Duo")
    assert colors_of(read(tmp_path / "a-posterize.png")) == {(0, 0, 90), (255, 240, 0)}


def test_the_demo_turns_a_camera_jpeg_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(photo())).save(tmp_path / "camera.jpg", exif=exif, quality=95)
    run = make(tmp_path, "demo", IN=tmp_path / "camera.jpg", OUT=tmp_path / "poster.png", COLORS=6)
    assert run.returncode == 0 and str(tmp_path / "poster.png") in run.stdout
    assert Image.open(tmp_path / "poster.png").getexif().get(0x0112, 1) == 1
    assert np.abs(read(tmp_path / "poster.png").astype(int) - photo()).mean() < 22


def test_the_demo_fails_with_the_cause(tmp_path):
    for variables, cause in (
        ({"OPTIONS": 'detail="a)(b"'}, "detail cannot be 'a)(b'"),
        ({"IN": "missing.jpg"}, "No file matches"),
        ({"COLORS": "6)"}, "cannot be '6)'"),
    ):
        run = make(tmp_path, "demo", OUT=tmp_path / "out.png", **variables)
        assert run.returncode != 0 and cause in run.stderr
    assert not (tmp_path / "out.png").exists()


def test_a_profiled_file_comes_out_unshifted(tmp_path):
    green = np.full((20, 20, 3), (90, 170, 70), np.uint8)
    Image.fromarray(green).save(tmp_path / "wide.png", icc_profile=adobe_rgb_profile())
    make(tmp_path, "demo", IN=tmp_path / "wide.png", OUT=tmp_path / "out.png")
    saved = to_srgb(
        read(tmp_path / "out.png"), Image.open(tmp_path / "out.png").info.get("icc_profile")
    )
    assert np.abs(saved - to_srgb(green, adobe_rgb_profile())).max() <= 3
