"""A real GIMP in a private profile, driven through its Script-Fu server on loopback."""

import json
import os
import re
import shlex
import shutil
import socket
import struct
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import tifffile
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
MAJOR = 2 if "gimpui-2" in (BUILD / "gimp/version").read_text() else 3
COUNT_NAMES = {"posterize": "colors", "superpixels": "count", "segment": "clusters"}
TEXT_OPTIONS = {"palette", "lock", "focus", "save-palette", "line-color"}

# The tests are written with GIMP 3's names.
GIMP2_PRELUDE = """
(define gimp-image-get-width gimp-image-width) (define gimp-image-get-height gimp-image-height)
(define gimp-drawable-get-width gimp-drawable-width)
(define gimp-drawable-get-height gimp-drawable-height)
(define gimp-drawable-get-offsets gimp-drawable-offsets)
(define gimp-image-get-base-type gimp-image-base-type)
(define gimp-item-id-is-text-layer gimp-item-is-text-layer)
(define gimp-image-get-paths gimp-image-get-vectors)
(define gimp-path-get-strokes gimp-vectors-get-strokes)
(define gimp-path-stroke-get-points gimp-vectors-stroke-get-points)
(define (gimp-group-layer-new image name) (gimp-layer-group-new image))
(define (new-layer image name width height type)
  (gimp-layer-new image width height type name 100 0))
(define (load-file path) (gimp-file-load 1 path path))
(define (save-file image path)
  (gimp-file-save 1 image (vector-ref (cadr (gimp-image-get-layers image)) 0) path path))
"""
GIMP3_PRELUDE = """
(define (new-layer image name width height type)
  (gimp-layer-new image name width height type 100 0))
(define (load-file path) (gimp-file-load 1 path))
(define (save-file image path)
  (if (char=? (string-ref path (- (string-length path) 1)) #\\g)
    (file-png-export #:run-mode 1 #:image image #:file path #:options -1 #:include-color-profile 1)
    (gimp-file-save 1 image path)))
"""
PRECISIONS = {
    f"{kind}-{curve}": 100 * rank + (50 if curve == "gamma" else 0)
    for kind, rank in {"u8": 1, "u16": 2, "u32": 3, "half": 5, "float": 6}.items()
    for curve in ("linear", "gamma")
}


class GimpError(Exception):
    pass


class Code(str):
    """Scheme to be passed on as it is."""


def scheme(value):
    if isinstance(value, Code):
        return value
    if isinstance(value, (str, Path)):
        return '"' + re.sub(r'(["\\])', r"\\\1", str(value)) + '"'
    return str(value)


def parse(text):
    """Lists and vectors become lists."""
    stack = [[]]
    for token in re.findall(r'"(?:[^"\\]|\\.)*"|#?\(|\)|[^\s()]+', text, re.S):
        if token in ("(", "#("):
            stack.append([])
        elif token == ")":
            done = stack.pop()
            stack[-1].append(done)
        elif token[0] == '"':
            stack[-1].append(re.sub(r"\\(.)", lambda m: m[1].replace("n", "\n"), token[1:-1]))
        elif re.fullmatch(r"-?[\d.]+(e[-+]?\d+)?", token):
            stack[-1].append(int(token) if re.fullmatch(r"-?\d+", token) else float(token))
        else:
            stack[-1].append({"#t": 1, "#f": 0}.get(token, token))
    return stack[0][-1] if stack[0] else None


def call_text(tool, image, drawable, count, options):
    if MAJOR == 2:
        return f"(plug-in-ewcvt-{tool} 1 {image} {drawable} {count} {scheme(options)})"
    named = f"#:{COUNT_NAMES[tool]} {count}"
    for name, value in (word.split("=", 1) for word in shlex.split(options)):
        value = {"auto": "-1", "yes": "1", "no": "0"}.get(value, value)
        is_number = name not in TEXT_OPTIONS and re.fullmatch(r"-?[\d.]+", value)
        named += f" #:{name} {value if is_number else scheme(value)}"
    target = f"#:image {image} #:drawables (vector {drawable})"
    return f"(plug-in-ewcvt-{tool} #:run-mode RUN-NONINTERACTIVE {target} {named})"


@dataclass
class Result:
    image: int
    layer: int
    boundaries: int
    report: dict

    @property
    def palette(self):
        return np.array([list(bytes.fromhex(c["hex"][1:])) for c in self.report["colors"]])


def new_home():
    """A home folder under build/ with the plug-in and the GEGL operations installed."""
    (BUILD / "profiles").mkdir(exist_ok=True)
    home = Path(tempfile.mkdtemp(dir=BUILD / "profiles"))
    for folder in ("plug-ins", "palettes", "gradients", "tmp"):
        (home / "gimp" / folder).mkdir(parents=True)
    (home / "gimp/plug-ins/ewcvt").symlink_to(BUILD / "plug-ins/ewcvt")
    (home / ".local/share/gegl-0.4").mkdir(parents=True)
    (home / ".local/share/gegl-0.4/plug-ins").symlink_to(BUILD / "gegl")
    return home


def environment(home, **extra):
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "LC_", "LANG"))}
    return {
        **kept,
        "HOME": str(home),
        f"GIMP{MAJOR}_DIRECTORY": str(home / "gimp"),
        "LC_ALL": "C.UTF-8",
        "NO_AT_BRIDGE": "1",
        "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        **extra,
    }


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
    return value


class Gimp:
    def __init__(self, window=False, home=None, **variables):
        self.home = home or new_home()
        self.owns_home = not home
        self.log_path = self.home / "log"
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        program = ("gimp" if window else "gimp-console") + ("-2.10" if MAJOR == 2 else "")
        command = [program, "-n", "-s"] if window else [program, "-d"]
        if MAJOR == 3:
            command.append("--batch-interpreter=plug-in-script-fu-eval")
        command += ["-b", f'(plug-in-script-fu-server 1 "127.0.0.1" {port} "/dev/null")']
        with open(self.log_path, "w") as log:
            self.process = subprocess.Popen(
                command,
                env=environment(self.home, **variables),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.socket = wait_for(lambda: self.connect(port), 120)
        self.eval("(begin " + (GIMP2_PRELUDE if MAJOR == 2 else GIMP3_PRELUDE) + ")")

    def connect(self, port):
        assert self.process.poll() is None, self.log_path.read_text()
        try:
            return socket.create_connection(("127.0.0.1", port), timeout=120)
        except ConnectionRefusedError:
            return None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        os.killpg(self.process.pid, 9)
        self.process.wait()
        self.socket.close()
        if self.owns_home:
            shutil.rmtree(self.home, ignore_errors=True)

    def send(self, code):
        request = code.encode()
        self.socket.sendall(b"G" + struct.pack(">H", len(request)) + request)

    def read(self, size):
        data = b""
        while len(data) < size:
            # The server writes byte by byte, and would wait 40 ms for each late acknowledgement.
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
            part = self.socket.recv(size - len(data))
            assert part, "GIMP has ended"
            data += part
        return data

    def receive(self):
        _, failed, size = struct.unpack(">cBH", self.read(4))
        text = self.read(size)
        if failed:
            raise GimpError(text.decode())
        return parse(text.decode())

    def eval(self, code):
        self.send(code)
        return self.receive()

    def call(self, name, *arguments):
        """The procedure's first result."""
        return (self.results(name, *arguments) or [None])[0]

    def results(self, name, *arguments):
        return self.eval(f"({name} {' '.join(map(scheme, arguments))})")

    def items(self, name, owner):
        return self.results(name, owner)[-1]

    def layers(self, image):
        return self.items("gimp-image-get-layers", image)

    def names(self, items):
        return [self.call("gimp-item-get-name", item) for item in items]

    def run(self, tool, image, drawable, count, options=""):
        *handles, report = self.eval(call_text(tool, image, drawable, count, options))
        return Result(*handles, json.loads(report))

    def load(self, path):
        image = self.call("load-file", path)
        return image, self.layers(image)[0]

    def open(self, pixels, **png_options):
        """An image of these pixels, and its layer. Floats are linear light."""
        if isinstance(pixels, Image.Image) or pixels.dtype == np.uint8:
            picture = pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)
            picture.save(path := self.home / "in.png", compress_level=1, **png_options)
        else:
            alpha = {"extrasamples": ["unassalpha"]} if pixels.shape[2] == 4 else {}
            tifffile.imwrite(path := self.home / "in.tif", pixels, photometric="rgb", **alpha)
        return self.load(path)

    def export(self, image, suffix="png"):
        """The pixels that GIMP saves for an image of one layer."""
        self.call("save-file", image, path := self.home / f"out.{suffix}")
        if suffix == "tif":
            return tifffile.imread(path)
        picture = Image.open(path)
        return np.asarray(picture.convert("RGBA") if picture.mode == "P" else picture)

    def pixels(self, layer, precision="u8-gamma"):
        """One layer as RGBA, in the colours of its image's profile."""
        owner = self.call("gimp-item-get-image", layer)
        image = self.call("gimp-image-duplicate", owner)
        if self.call("gimp-image-get-base-type", image) != 0:
            self.call("gimp-image-convert-rgb", image)
        others = self.layers(image)
        twin = self.call("gimp-image-get-layer-by-name", image, *self.names([layer]))
        copy = self.call("gimp-layer-new-from-drawable", twin, image)
        self.call("gimp-image-insert-layer", image, copy, 0, 0)
        for other in others:
            self.call("gimp-image-remove-layer", image, other)
        self.call("gimp-image-resize-to-layers", image)
        if self.call("gimp-item-is-group", copy):
            copy = self.call("gimp-image-merge-visible-layers", image, 1)
        self.call("gimp-layer-add-alpha", copy)
        if self.call("gimp-image-get-precision", image) != PRECISIONS[precision]:
            self.call("gimp-image-convert-precision", image, PRECISIONS[precision])
        pixels = self.export(image, "png" if precision == "u8-gamma" else "tif")
        self.call("gimp-image-delete", image)
        return pixels

    def labels(self, tool, pixels, count, options=""):
        """The labels of a run on these pixels, and its result."""
        result = self.run(tool, *self.open(pixels), count, options + " output=labels")
        return self.export(result.image), result

    def state(self, image):
        """What a failed call must leave as it was."""
        return [
            self.layers(image),
            self.items("gimp-image-get-paths", image),
            self.call("gimp-image-is-dirty", image),
            self.call("gimp-image-get-height", image),
            len(self.eval("(gimp-image-list)" if MAJOR == 2 else "(gimp-get-images)")[-1]),
        ]
