"""Runs the benchmarks and prints Markdown tables. Usage: main SHARED [PART...]"""

import sys
from importlib import import_module

from .common import WORK, Dataset

PARTS = {
    "options": "procedures.by_option",
    "sizes": "procedures.by_size",
    "photos": "procedures.by_photo",
    "inputs": "procedures.by_input",
    "core": "interfaces.core",
    "threads": "interfaces.threads",
    "dialogs": "interfaces.dialogs",
    "commands": "interfaces.commands",
    "cell-speed": "cells.speed",
    "cell-quality": "cells.quality",
    "cell-plot": "cells.plot",
    "poster-quality": "posters.quality",
    "poster-peers": "posters.slow_peers",
}


def main(shared, *parts):
    if set(parts) - set(PARTS):
        raise SystemExit(f"PARTS may be: {' '.join(PARTS)}")
    WORK.mkdir(exist_ok=True)
    for part in parts or PARTS:
        module, function = PARTS[part].split(".")
        data = Dataset(shared) if part.startswith(("cell", "poster-quality")) else None
        getattr(import_module(f"bench.{module}"), function)(data)


if __name__ == "__main__":
    main(*sys.argv[1:])
