"""GIMP's real window on a private X display."""

import os
import re
import subprocess
import time

from PIL import ImageGrab

from .gimp import MAJOR, Gimp, new_home, wait_for

TITLES = {
    "posterize": "Posterize (EWCVT)",
    "superpixels": "Superpixels (VCells)",
    "segment": "Segment (EWCVT)",
}
MNEMONICS = {"posterize": "p", "superpixels": "u", "segment": "s"}


class Screen:
    """A display of 1366x768 with a window manager."""

    def __init__(self):
        read, write = os.pipe()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        server = subprocess.Popen(
            [
                "Xvfb",
                "-displayfd",
                str(write),
                "-nolisten",
                "tcp",
                "-noreset",
                "-screen",
                "0",
                "1366x768x24",
            ],
            pass_fds=[write],
            **quiet,
        )
        os.close(write)
        with os.fdopen(read) as pipe:
            self.name = ":" + pipe.readline().strip()
        self.env = {**os.environ, "DISPLAY": self.name, "LC_ALL": "C.UTF-8"}
        manager = subprocess.Popen(["openbox"], env={**self.env, "HOME": "/dev/null"}, **quiet)
        self.processes = [manager, server]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.terminate()
            process.wait()

    def output(self, *command):
        command = list(map(str, command))
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout

    def xdotool(self, *arguments):
        return self.output("xdotool", *arguments).strip()

    def find(self, pattern):
        return (self.xdotool("search", "--onlyvisible", "--name", pattern).split() or [None])[0]

    def focus(self, window):
        wait_for(lambda: self.xdotool("windowactivate", window, "getactivewindow") == window)

    def keys(self, *keys):
        self.xdotool("key", "--delay", 40, *keys)

    def type(self, text):
        self.xdotool("type", "--delay", 20, text)

    def box(self, window):
        """Left, top, right and bottom of the window's inside."""
        self.xdotool("mousemove", "--window", window, 0, 0)
        x, y = map(int, re.findall(r"[xy]:(\d+)", self.xdotool("getmouselocation")))
        size = re.search(r"(\d+)x(\d+)", self.xdotool("getwindowgeometry", window))
        return x, y, x + int(size[1]), y + int(size[2])

    def picture(self, window):
        return ImageGrab.grab(self.box(window), xdisplay=self.name)


def window_home(theme="Dark"):
    home = new_home()
    settings = "(check-updates no)\n(color-profile-policy keep)\n"
    if MAJOR == 2:
        settings = f'(theme "{theme}")\n(color-profile-policy keep)\n'
    else:
        version = subprocess.check_output(["pkg-config", "--modversion", "gimp-3.0"], text=True)
        settings += f'(config-version "{version.strip()}")\n(show-welcome-dialog no)\n'
        settings += f"(theme-color-scheme {theme.lower()})\n"
    (home / "gimp/gimprc").write_text(settings)
    return home


class Desktop(Gimp):
    """GIMP with its user interface. The dialogs log each preview that they show."""

    def __init__(self, screen, home):
        self.screen = screen
        super().__init__(window=True, home=home, DISPLAY=screen.name, G_MESSAGES_DEBUG="ewcvt")

    def show(self, image):
        self.call("gimp-display-new", image)
        self.main = wait_for(lambda: self.screen.find(f"[-]{image}\\.0 .*GIMP"))

    def press(self, *keys):
        self.screen.focus(self.main)
        self.screen.keys(*keys)

    def previews(self):
        """Milliseconds, width, height, x and y of each preview so far."""
        found = re.findall(r"preview after ([\d.,]+) ms, (\d+)x(\d+) at (\d+),(\d+)", self.log())
        return [(float(ms), *map(int, rest)) for ms, *rest in found]

    def log(self):
        return self.log_path.read_text()

    def open_dialog(self, tool, wait=True):
        """Walks Filters > Segmentation, which has no mnemonic and lies just below Animation."""
        shown = len(self.previews())
        self.screen.focus(self.main)
        for key in ["alt+r", "i", "Left", *["Down"] * (MAJOR - 1), "Right", MNEMONICS[tool]]:
            self.screen.keys(key)
            time.sleep(0.3)
        self.title = "^" + re.sub(r"[()]", ".", TITLES[tool]) + "$"
        self.dialog = wait_for(lambda: self.screen.find(self.title))
        self.screen.focus(self.dialog)
        wait_for(lambda: not wait or len(self.previews()) > shown)

    def change(self, mnemonic, text):
        """Types into a control, and waits for the preview."""
        shown = len(self.previews())
        self.screen.keys(f"alt+{mnemonic}", "ctrl+a")
        self.screen.type(text + "\t")
        wait_for(lambda: len(self.previews()) > shown)

    def close_dialog(self, mnemonic):
        self.screen.keys(f"alt+{mnemonic}")
        wait_for(lambda: not self.screen.find(self.title))

    def preview_picture(self):
        _, width, height, x, y = self.previews()[-1]
        return self.screen.picture(self.dialog).crop((x, y, x + width, y + height))
