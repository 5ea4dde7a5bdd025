"""Who may play, and how fast. Neither applies at a terminal, where the host sits."""

from engine.commands import Command
from engine.game import Game
from engine.limits import NOT_ALLOWED
from engine.seat import Seat
from engine.voting import Vote
from game.errors import Refusal

DATA_RIGHTS = ("privacy", "forget-me", "export", "campaign delete")
"""What a guild that may not play can still do about its data."""


async def only_allowed_guilds(seat: Seat, command: Command) -> None:
    limits = seat.game.services.allowance.limits
    if not limits.admits(seat.caller.address.guild) and command.path not in DATA_RIGHTS:
        raise Refusal(NOT_ALLOWED)


async def not_too_fast(seat: Seat, command: Command) -> None:
    services = seat.game.services
    # A vote costs nothing, and the others are waiting for it.
    if services.timed and command.plays and not (command.opens_form or isinstance(command, Vote)):
        services.allowance.rate.count(seat.player, services.clock.now())


async def forget_the_idle(game: Game) -> None:
    game.services.allowance.rate.forget_the_idle(game.services.clock.now())
