"""`rushlight import`."""

from pathlib import Path

from game.errors import Refusal


def import_file(file: Path) -> None:
    """Bring in a game log."""
    raise Refusal(f"{file} is not a file that Rushlight can import.")
