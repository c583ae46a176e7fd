"""The core alone, the dialogs, the GEGL operations and folder batch."""

import re
import shutil
import statistics
import subprocess
import time

import numpy as np
from PIL import Image

from support.gimp import BUILD, MAJOR, ROOT, environment, new_home
from support.window import Desktop, Screen, window_home

from .common import WORK, as_ppm, core_ms, heading, median_ms, packaged_photo, row, sized
from .procedures import TYPICAL, UNSEEN, label

CORE_CASES = TYPICAL + [
    ("segment", 5, "algorithm=ewcvt-a"),
    ("posterize", 64, ""),
    ("posterize", 256, ""),
    ("superpixels", 100000, ""),
]


def peak_megabytes(tool, count, options):
    """Of the whole benchmark program, with its copy of the picture and the plane of labels."""
    command = [
        "time",
        "-f",
        "%M",
        BUILD / "ewcvt-bench",
        tool,
        str(count),
        options,
        WORK / "in.ppm",
    ]
    return int(subprocess.run(command, capture_output=True, check=True).stderr) / 1000


def core(_):
    sizes = (2, 20, 200)
    heading("The core by size: milliseconds, megabytes", "Call", *(f"{size} MP" for size in sizes))
    cells = {case: [] for case in CORE_CASES}
    for size in sizes:
        as_ppm(sized(UNSEEN, size))
        for case in CORE_CASES:
            cells[case].append(f"{core_ms(*case):.0f}, {peak_megabytes(*case):.0f}")
    for case in CORE_CASES:
        row(label(*case), *cells[case])


def threads(_):
    heading(
        "The core at 20 MP by threads and kernels",
        "Call",
        "One thread / all",
        "Serial share of one thread",
        "AVX2 / best",
        "Baseline / best",
    )
    as_ppm(sized(UNSEEN, 20))
    variants = [{}, {"EWCVT_THREADS": "1"}, {"EWCVT_SERIAL": "1"}]
    variants += [{"EWCVT_ISA": tier} for tier in ("avx2", "baseline")]
    for case in CORE_CASES:
        rounds = [[core_ms(*case, **variables) for variables in variants] for _ in range(5)]
        usual, alone, serial, *tiers = np.median(rounds, axis=0)
        row(
            label(*case),
            f"{alone / usual:.2f}",
            f"{serial / alone:.0%}",
            *(f"{ms / usual:.2f}" for ms in tiers),
        )

    heading("Segment at 20 MP, 5 clusters: one sweep", "Square window", "Milliseconds")
    for window in (5, 51):
        one, five = (
            core_ms(
                "segment",
                5,
                f"window={window} lambda={0.1 / window ** 3:.9f} "
                f"tolerance=0.000001 max-iterations={n}",
            )
            for n in (1, 5)
        )
        row(window, f"{(five - one) / 4:.0f}")


def time_dialog(desktop, tool, mnemonic, values):
    start, logged = len(desktop.previews()), len(desktop.log())
    desktop.open_dialog(tool)
    for value in values:
        desktop.change(mnemonic, str(value))
    desktop.close_dialog("c")
    first, *later = (preview[0] for preview in desktop.previews()[start:])
    stalls = re.findall(r"stalled for ([\d.]+)", desktop.log()[logged:])
    longest = f"{max(map(float, stalls)):.0f}" if stalls else "under 40"
    return f"{first:.0f}", f"{statistics.median(later):.0f}", longest


def dialogs(_):
    heading(
        f"Dialogs in GIMP {MAJOR}: milliseconds",
        "Photo",
        "Dialog",
        "First preview",
        "After a change",
        "Longest stall",
    )
    photos = {
        "0.15 MP": sized(UNSEEN, 0.15),
        "Sunset, 12 MP": np.asarray(packaged_photo("sunset_by")),
        "12 MP": sized(UNSEEN, 12),
        "100 MP": sized(UNSEEN, 100),
    }
    home = window_home()
    with Screen() as screen, Desktop(screen, home) as desktop:
        for name, pixels in photos.items():
            desktop.show(desktop.open(pixels)[0])
            time.sleep(pixels.size / 3e7)  # until GIMP has drawn it
            for tool, mnemonic, values in (
                ("posterize", "s", (30, 40, 50, 25, 45)),
                ("superpixels", "s", (30, 40, 60, 25, 45)),
                ("segment", "d", (3, 7, 9, 5, 11)),
            ):
                row(name, tool, *time_dialog(desktop, tool, mnemonic, values))
    shutil.rmtree(home)


def commands(_):
    sizes, home = (0.15, 2, 20, 100), new_home()
    heading(
        f"Commands with GIMP {MAJOR}'s libraries: milliseconds, with start-up and files",
        "Command",
        *(f"{size} MP" for size in sizes),
    )

    def ms(runs, *command):
        options = {"env": environment(home), "cwd": ROOT, "check": True, "capture_output": True}
        return median_ms(lambda: subprocess.run(command, **options), runs)

    operations = ("gegl:nop", "gegl:posterize", "ewcvt:posterize", "gegl:slic", "ewcvt:superpixels")
    batch = ("make", "batch", f"IN={home}/*.jpg", f"OUT={home}/out", "OVERWRITE=yes")
    columns = []
    for size in sizes:
        pixels, runs = sized(UNSEEN, size), 5 if size < 100 else 1
        source = as_ppm(pixels)
        for i in range(5):
            Image.fromarray(pixels).save(home / f"{i}.jpg")
        columns.append(
            [ms(runs, "gegl", source, "-o", WORK / "out.ppm", "--", name) for name in operations]
            + [ms(1, *batch, "OPTIONS=output=indexed") / 5]
        )
    names = [f"`gegl` with `{name}`" for name in operations]
    names.append("`make batch` of five JPEGs to indexed PNGs, per file")
    for name, *times in zip(names, *columns):
        row(name, *(f"{one:.0f}" for one in times))
    shutil.rmtree(home)
