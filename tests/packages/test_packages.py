"""Each way of getting the plug-in runs the main job outside the checkout, and uninstalls whole."""

import os
import subprocess

import numpy as np
import pytest
from PIL import Image

from support.gimp import BUILD, MAJOR, ROOT, Gimp, environment
from support.pictures import colors_of, photo


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


def check_installed(home):
    with Gimp(home=home) as gimp:
        result = gimp.run("posterize", *gimp.open(photo()), 5)
        assert len(colors_of(gimp.pixels(result.layer))) == 5
    assert "ewcvt:posterize" in run("gegl", "--list-all", env=environment(home))


def leftovers(*folders):
    return run("find", *folders, "-iname", "*ewcvt*").split()


@pytest.mark.skipif(os.geteuid() != 0, reason="installing a package needs root")
def test_the_debian_package(tmp_path):
    (package,) = BUILD.glob("gimp-ewcvt_*.deb")
    needed = {line.split()[0] for line in run("ldd", BUILD / "plug-ins/ewcvt/ewcvt").splitlines()}
    plug_ins = run("pkg-config", "--variable=gimplibdir", f"gimp-{MAJOR}.0").strip() + "/plug-ins"
    brought = run("ldd", "/usr/bin/gimp", f"{plug_ins}/file-png/file-png")
    assert all(library in brought for library in needed)
    run("dpkg", "--install", package)
    try:
        check_installed(tmp_path)
    finally:
        run("dpkg", "--purge", "gimp-ewcvt")
    assert not leftovers("/usr/lib", "/usr/share/doc")


@pytest.mark.parametrize("origin", ["archive", "clone"])
def test_a_copy_of_the_sources(tmp_path, origin):
    copy, home = tmp_path / "my copy", tmp_path / "home"
    home.mkdir()
    if origin == "clone":
        run("git", "clone", "-q", ROOT.as_uri(), copy)
    else:
        copy.mkdir()
        run("tar", "-xf", *BUILD.glob("ewcvt-*.tar.gz"), "--strip-components=1", "-C", copy)
    clean = {k: v for k, v in environment(home).items() if k not in ("BUILD", "MAKEFLAGS")}
    run("make", "demo", "install-user", "CFLAGS=-O1", cwd=copy, env=clean)
    assert len(colors_of(np.asarray(Image.open(copy / "build/demo.png").convert("RGB")))) == 8
    assert (home / "gimp/gradients").is_dir(), "GIMP did not set up the new profile"
    check_installed(home)
    run("make", "uninstall-user", cwd=copy, env=clean)
    assert not leftovers(home / "gimp/plug-ins", home / ".local/share")
