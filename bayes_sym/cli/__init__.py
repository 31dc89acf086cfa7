"""The command line."""

import gc
import sys
from typing import NoReturn

INTERRUPTED = 130


def main() -> NoReturn:
    try:
        # Imports make many objects and no garbage, so collecting during them only costs time.
        gc.disable()
        from .commands import run

        gc.freeze()
        gc.set_threshold(50_000)  # terms and theorems live to the end, so frequent passes find nothing
        gc.enable()
        status = run(sys.argv[1:])
        gc.freeze()  # or Python takes every term apart before it exits
        sys.exit(status)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
