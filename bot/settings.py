"""The operator's settings: a TOML file, under the environment, under the command line."""

import os
import tomllib
from pathlib import Path
from typing import Any, Literal

import platformdirs
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict, SettingsError

from engine.embedder import EmbedderSettings
from engine.models.settings import ModelSettings
from engine.money.limits import Limits
from game.errors import Refusal
from game.numbers import Numbers
from game.rules import Rules
from game.validation import explain

USUAL_VARIABLES = {
    "DISCORD_TOKEN": ("discord", "token"),
    "ANTHROPIC_API_KEY": ("anthropic", "api_key"),
    "ANTHROPIC_BASE_URL": ("anthropic", "base_url"),
}


class DiscordSettings(Numbers):
    token: SecretStr = SecretStr("")
    shard_count: int = Field(0, ge=0)
    """Shards in all. With 0, Discord chooses."""
    shard_ids: tuple[int, ...] = ()
    """The shards that this process serves, from 0 to shard_count - 1. With none, all of them."""


class AnthropicSettings(Numbers):
    api_key: SecretStr = SecretStr("")
    base_url: str = Field("", pattern=r"^(https?://\S+)?$")


class Settings(Numbers):
    data: Path = Field(default_factory=lambda: platformdirs.user_data_path("rushlight"))
    storyteller: Literal["auto", "model", "builtin"] = "auto"
    """`auto` is the model if one is set up, and the built-in storyteller otherwise."""
    world: str = "wind_in_arrears"
    """The bundled world that a campaign gets if it names none."""
    discord: DiscordSettings = DiscordSettings()
    anthropic: AnthropicSettings = AnthropicSettings()
    models: ModelSettings = ModelSettings()
    embedder: EmbedderSettings = EmbedderSettings()
    limits: Limits = Limits()
    rules: Rules = Rules()


class _Environment(Settings, BaseSettings):
    """Any setting as a variable, such as RUSHLIGHT_MODELS__DEADLINE."""

    model_config = SettingsConfigDict(env_prefix="RUSHLIGHT_", env_nested_delimiter="__")


def config_file(given: Path | None) -> Path | None:
    usual = (Path("config.toml"), platformdirs.user_config_path("rushlight") / "config.toml")
    return given or next((path for path in usual if path.is_file()), None)


def load(config: Path | None = None, data: Path | None = None) -> Settings:
    """The settings, or a refusal that names the one that is wrong."""
    path = config_file(config)
    values = _read(path) if path else {}
    if path:
        _check(values, str(path))
    for variable, (table, key) in USUAL_VARIABLES.items():
        if value := os.environ.get(variable, "").strip():
            values = _merged(values, {table: {key: value}})
    try:
        values = _merged(values, EnvSettingsSource(_Environment)())
    except SettingsError as error:
        raise Refusal(f"The environment: {error}. Check the RUSHLIGHT_ variables.") from None
    settings = _check(values, "The environment")
    return settings.model_copy(update={"data": (data or settings.data).expanduser()})


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}. Check the path of the settings file.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path}: this is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{path}: not valid TOML: {error}. Mend that line.") from None


def _check(values: dict[str, Any], source: str) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        raise Refusal(f"{source}: {explain(error, Settings)}") from None


def _merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    nested = {
        key: _merged(under[key], value)
        for key, value in over.items()
        if isinstance(value, dict) and isinstance(under.get(key), dict)
    }
    return under | over | nested
