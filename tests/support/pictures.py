"""Small pictures to test on, and ways to read results."""

import io
import struct
import subprocess

import numpy as np
from PIL import Image, ImageCms
from scipy import ndimage

from .gimp import BUILD, ROOT

ASTRONAUT = ROOT / "docs/images/astronaut.png"


def photo(width=160, height=128):
    return np.asarray(Image.open(ASTRONAUT).convert("RGB").resize((width, height), Image.BOX))


def with_alpha(rgb, alpha):
    return np.dstack([rgb, np.broadcast_to(alpha, rgb.shape[:2]).astype(rgb.dtype)])


def colors_of(pixels):
    """The distinct RGB colours of the pixels that show."""
    shown = pixels[pixels[..., 3] > 0] if pixels.shape[-1] == 4 else pixels
    return set(map(tuple, np.unique(shown[..., :3].reshape(-1, 3), axis=0).tolist()))


def as_labels(pixels):
    flat = pixels.reshape(pixels.shape[0] * pixels.shape[1], -1)
    return np.unique(flat, axis=0, return_inverse=True)[1].reshape(pixels.shape[:2])


def regions(labels):
    """Numbers the 4-connected regions from 1."""
    numbered = np.zeros(labels.shape, int)
    for value in np.unique(labels):
        pieces = ndimage.label(labels == value)[0]
        numbered[pieces > 0] = pieces[pieces > 0] + numbered.max()
    return numbered


def edge_pixels(labels):
    """Pixels with an unlike 4-neighbour."""
    cross = ndimage.generate_binary_structure(2, 1)
    return ndimage.grey_dilation(labels, footprint=cross) != ndimage.grey_erosion(
        labels, footprint=cross
    )


def outline_length(labels):
    return int((labels[1:] != labels[:-1]).sum() + (labels[:, 1:] != labels[:, :-1]).sum())


def disk(radius):
    y, x = np.mgrid[-int(radius) : int(radius) + 1, -int(radius) : int(radius) + 1]
    return x * x + y * y <= radius * radius


def bench(tool, count, options, source, labels=None, env=None):
    """Runs the core without GIMP, and returns its milliseconds."""
    command = [BUILD / "ewcvt-bench", tool, str(count), options, source] + [labels] * bool(labels)
    return float(subprocess.check_output(command, text=True, env=env).removeprefix("ms="))


def adobe_rgb_profile():
    """An ICC profile with Adobe RGB's primaries and gamma."""

    def xyz(*values):
        return b"XYZ \0\0\0\0" + b"".join(struct.pack(">i", round(v * 65536)) for v in values)

    curve = b"curv\0\0\0\0" + struct.pack(">IHH", 1, 563, 0)
    white = xyz(0.9642, 1, 0.8249)
    tags = {
        b"desc": b"desc\0\0\0\0" + struct.pack(">I", 5) + b"Wide\0" + bytes(79),
        b"cprt": b"text\0\0\0\0CC0\0",
        b"wtpt": white,
        b"rXYZ": xyz(0.60974, 0.31111, 0.01947),
        b"gXYZ": xyz(0.20528, 0.62567, 0.06087),
        b"bXYZ": xyz(0.14919, 0.06322, 0.74457),
        b"rTRC": curve,
        b"gTRC": curve,
        b"bTRC": curve,
    }
    table, body = struct.pack(">I", len(tags)), b""
    for name, data in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(data))
        body += data
    header = struct.pack(">I4xI", 128 + len(table + body), 0x02100000) + b"mntrRGB XYZ "
    return (header + bytes(12) + b"acsp" + bytes(28) + white[8:]).ljust(128, b"\0") + table + body


def to_srgb(pixels, profile):
    picture = Image.fromarray(np.ascontiguousarray(pixels[..., :3]))
    srgb = ImageCms.createProfile("sRGB")
    source = io.BytesIO(profile) if profile else srgb
    return np.asarray(ImageCms.profileToProfile(picture, source, srgb)).astype(int)
