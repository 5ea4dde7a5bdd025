"""The `[models]` table of the settings."""

from typing import Annotated, Any

from pydantic import Field, PositiveFloat

from engine.models.client import Effort
from engine.models.prices import Price
from game.numbers import Numbers
from prompts.brief import Role


class ModelSettings(Numbers):
    prose: str = "claude-sonnet-5-6"
    """The model that writes what players read."""
    fast: str = "claude-haiku-5-5"
    """The model for every other role."""
    effort: Effort = "low"
    deadline: PositiveFloat = 60
    """Seconds for one call, retries included."""
    roles: dict[str, str] = Field(default_factory=dict)
    """A model for one role, by the role's name."""
    budgets: dict[str, Annotated[int, Field(ge=1500)]] = Field(default_factory=dict)
    """The most input tokens for one role."""
    prices: dict[str, Price] = Field(default_factory=dict)

    def model_for(self, role: Role[Any]) -> str:
        return self.roles.get(role.name) or (self.prose if role.tier == "prose" else self.fast)

    def budget_for(self, role: Role[Any]) -> int:
        return self.budgets.get(role.name, role.budget)
