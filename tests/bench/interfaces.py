"""The core alone, the dialogs, the GEGL operations and folder batch."""

import re
import shutil
import statistics
import subprocess

import numpy as np

from support.gimp import MAJOR, ROOT, environment, new_home
from support.window import Desktop, Screen, window_home

from .common import WORK, as_ppm, core_ms, heading, median_ms, packaged_photo, row, sized
from .procedures import UNSEEN, label

TYPICAL = [("posterize", 8, ""), ("superpixels", 2000, ""), ("segment", 5, "")]


def core(_):
    heading(
        "The core: milliseconds, and ratios at 20 MP",
        "Call",
        "2 MP",
        "20 MP",
        "200 MP",
        "One thread / all",
        "AVX2 / best",
        "Baseline / best",
    )
    cases = TYPICAL + [("segment", 5, "algorithm=ewcvt-a")]
    times = {case: [] for case in cases}
    for size in (2, 200, 20):
        as_ppm(sized(UNSEEN, size))
        for case in cases:
            times[case].append(core_ms(*case))
    for case, (small, huge, usual) in times.items():
        others = ({"EWCVT_THREADS": "1"}, {"EWCVT_ISA": "avx2"}, {"EWCVT_ISA": "baseline"})
        row(
            label(*case),
            *(f"{ms:.0f}" for ms in (small, usual, huge)),
            *(f"{core_ms(*case, **variables) / usual:.2f}" for variables in others),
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


def dialogs(_):
    heading(
        f"Dialogs in GIMP {MAJOR} on a 12 MP photo: milliseconds",
        "Dialog",
        "First preview",
        "After a change",
        "Longest stall",
    )
    home = window_home()
    with Screen() as screen, Desktop(screen, home) as desktop:
        desktop.show(desktop.open(np.asarray(packaged_photo("sunset_by")))[0])
        for tool, mnemonic, values in (
            ("posterize", "s", (30, 40, 50, 25, 45)),
            ("superpixels", "s", (30, 40, 60, 25, 45)),
            ("segment", "d", (3, 7, 9, 5, 11)),
        ):
            start, logged = len(desktop.previews()), len(desktop.log())
            desktop.open_dialog(tool)
            for value in values:
                desktop.change(mnemonic, str(value))
            desktop.close_dialog("c")
            first, *later = (preview[0] for preview in desktop.previews()[start:])
            stalls = re.findall(r"stalled for ([\d.]+)", desktop.log()[logged:])
            row(
                tool,
                f"{first:.0f}",
                f"{statistics.median(later):.0f}",
                f"{max(map(float, stalls)):.0f}" if stalls else "under 40",
            )
    shutil.rmtree(home)


def commands(_):
    heading("Commands at 12 MP, with start-up and files", "Command", "Milliseconds")
    home, photo = new_home(), packaged_photo("sunset_by")
    source = as_ppm(np.asarray(photo))

    def run(*command):
        subprocess.run(command, env=environment(home), cwd=ROOT, check=True, capture_output=True)

    for operation in (
        "gegl:nop",
        "gegl:posterize",
        "ewcvt:posterize",
        "ewcvt:superpixels",
        "gegl:slic",
    ):
        ms = median_ms(lambda: run("gegl", source, "-o", WORK / "out.ppm", "--", operation), 3)
        row(f"`gegl` with `{operation}`", f"{ms:.0f}")
    for i in range(5):
        photo.save(home / f"{i}.jpg")
    ms = median_ms(
        lambda: run(
            "make", "batch", f"IN={home}/*.jpg", f"OUT={home}/out", "OPTIONS=output=indexed"
        ),
        1,
    )
    row("`make batch` of five JPEGs to indexed PNGs, per file", f"{ms / 5:.0f}")
    shutil.rmtree(home)
