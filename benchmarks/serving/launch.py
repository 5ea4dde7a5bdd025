"""`python -m tests.loopback`, but after SIGUSR1 the game's clock races. Discord's does not."""

import os
import runpy
import signal
import sys
import time
from pathlib import Path

from engine.clock import SystemClock

SPEED = 3600


def hurry(*_: object) -> None:
    began = time.time()
    SystemClock.now = lambda _: began + (time.time() - began) * SPEED


def main() -> None:
    signal.signal(signal.SIGUSR1, hurry)
    runpy.run_module("tests.loopback", run_name="__main__")


def as_fork(arguments: list[str], variables: dict[str, str], log: Path) -> None:
    os.environ.clear()
    os.environ.update(variables)
    with log.open("ab") as file:
        os.dup2(file.fileno(), sys.stderr.fileno())
    sys.argv[1:] = arguments
    main()


if __name__ == "__main__":
    main()
