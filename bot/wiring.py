"""The one place where the parts are put together."""

from bot.settings import Settings
from bot.tuning import tune
from engine import (
    chronicle,
    danger,
    exploring,
    exports,
    importing,
    lore,
    memory,
    money,
    people,
    play,
    privacy,
    room,
    souls,
    table,
    undo,
    watcher,
)
from engine.builtin import core
from engine.builtin.storyteller import BuiltinStoryteller
from engine.clock import Clock, SystemClock
from engine.embedder import Embedder, LocalEmbedder
from engine.feature import Feature
from engine.game import Game
from engine.models import switchboard
from engine.models.client import ModelClient
from engine.models.meter import Meter
from engine.models.storyteller import ModelStoryteller
from engine.money.allowance import Allowance
from engine.posts import Publisher
from engine.services import Services, Storyteller
from storage.database import Guilds


def build_game(
    settings: Settings,
    publisher: Publisher,
    *,
    timed: bool = True,
    clock: Clock | None = None,
    client: ModelClient | None = None,
    embedder: Embedder | None = None,
) -> Game:
    tune()
    clock = clock or SystemClock()
    guilds = Guilds(settings.data)
    # The list of guilds is for Discord: whoever has a terminal is the host.
    limits = settings.limits if timed else settings.limits.model_copy(update={"guilds": ()})
    allowance = Allowance(limits, settings.data, clock, settings.models.deadline)
    # Hooks run in this order. The watcher follows all that change the state, which it mirrors,
    # privacy follows all that write, since it erases what they wrote,
    # and undo is last because its button goes on a round's last post.
    features: list[Feature] = [
        play.FEATURE,
        exploring.FEATURE,
        people.FEATURE,
        danger.FEATURE,
        souls.FEATURE,
        chronicle.FEATURE,
        memory.FEATURE,
        lore.FEATURE,
        importing.FEATURE,
        watcher.FEATURE,
        room.feature(settings.hosting.free_megabytes),
        money.feature(allowance),
        table.FEATURE,
        exports.FEATURE,
        privacy.FEATURE,
        undo.FEATURE,
    ]
    storyteller: Storyteller
    if client := client or model_client(settings):
        meter = Meter(settings.models.prices, clock, allowance)
        storyteller = ModelStoryteller(client, settings.models, meter)
    else:
        storyteller = BuiltinStoryteller([core.ANSWERS, *(f.builtin for f in features)])
    return Game(
        Services(
            rules=settings.models.fit(settings.rules) if client else settings.rules,
            guilds=guilds,
            storyteller=storyteller,
            embedder=embedder or LocalEmbedder(settings.embedder),
            publisher=publisher,
            clock=clock,
            features=features,
            default_world=settings.world,
            timed=timed,
        )
    )


def model_client(settings: Settings) -> ModelClient | None:
    """The client that the settings call for, or None for the built-in storyteller."""
    key = settings.anthropic.api_key.get_secret_value()
    is_set_up = key or settings.models.servers
    if settings.storyteller == "builtin" or (settings.storyteller == "auto" and not is_set_up):
        return None
    return switchboard.connect(settings.models, key, settings.anthropic.base_url)
