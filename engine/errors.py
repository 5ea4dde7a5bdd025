"""What can go wrong in the engine, beside a refusal or an outage."""

import logging
import secrets

from game.errors import Outage

log = logging.getLogger(__name__)


class Later(Outage):
    """Work that must wait. It keeps its place, and the wait does not count as a failure."""

    def __init__(self, message: str, until: float) -> None:
        super().__init__(message)
        self.until = until


class Undone(Exception):
    """A job's round was taken back while it ran, so it must write nothing."""


def report_bug(error: BaseException) -> str:
    """Log the bug under a new id, and return what to tell the player."""
    bug = secrets.token_hex(4)
    log.error("Bug %s", bug, exc_info=error)
    return f"Something broke inside Rushlight. The host can find it in the log as bug {bug}."
