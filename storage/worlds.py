"""World files: the bundled ones and a user's own."""

import tomllib
from importlib.resources import files
from pathlib import Path

from pydantic import ValidationError

from game.errors import Refusal
from game.names import unknown
from game.text import fold
from game.validation import explain
from game.world import World

_BUNDLED = files("game") / "worlds"


def bundled() -> list[str]:
    names = (file.name for file in _BUNDLED.iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def load_bundled(name: str) -> World:
    for candidate in bundled():
        if fold(candidate) == fold(name):
            return parse((_BUNDLED / f"{candidate}.toml").read_bytes(), candidate)
    raise unknown(name, bundled(), "No bundled world is called {}.")


def load(name_or_file: str) -> World:
    """For the person at the terminal alone: nobody on Discord may name a path."""
    path = Path(name_or_file).expanduser()
    if not path.is_file() and not path.suffix and len(path.parts) == 1:
        return load_bundled(name_or_file)
    try:
        return parse(path.read_bytes(), path.name)
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}. Check the path of the world file.") from None


def parse(content: bytes, source: str) -> World:
    try:
        data = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal(f"{source}: this is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{source}: not valid TOML: {error}. Mend that line.") from None
    try:
        return World.model_validate(data)
    except ValidationError as error:
        raise Refusal(f"{source}: {explain(error, World)}") from None
