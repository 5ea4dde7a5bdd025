"""`python -m tests.loopback`, but after SIGUSR1 the game's clock races. Discord's does not."""

import runpy
import signal
import time

from engine.clock import SystemClock

SPEED = 3600


def hurry(*_: object) -> None:
    began = time.time()
    SystemClock.now = lambda _: began + (time.time() - began) * SPEED


signal.signal(signal.SIGUSR1, hurry)
runpy.run_module("tests.loopback", run_name="__main__")
