"""Copies of the state's tables. A round makes a dozen, and a world may hold a thousand records."""

from collections.abc import ItemsView, ValuesView
from typing import Any, TypeVar

T = TypeVar("T")


def twin(record: T) -> T:
    """As `copy.copy`, in a fifth of the time."""
    other = object.__new__(type(record))
    other.__dict__ = record.__dict__.copy()
    return other


def twins(table: dict[str, Any]) -> dict[str, Any]:
    """Frozen records are shared."""
    if table and next(iter(table.values())).__dataclass_params__.frozen:
        return table.copy()
    return {key: twin(record) for key, record in table.items()}


class Borrowed(dict[str, T]):
    """A table that copies each record when it is first handed out.

    The lender's records must not change while it is in use.
    """

    def __init__(self, lender: dict[str, T]) -> None:
        self._lent = dict.copy(lender)
        super().__init__(self._lent)

    def __getitem__(self, key: str) -> T:
        record = super().__getitem__(key)
        if record is self._lent.get(key):
            record = self[key] = twin(record)
        return record

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401 - this is `get`

    def setdefault(self, key: str, default: Any = None) -> Any:
        super().setdefault(key, default)
        return self[key]

    def pop(self, key: str, *default: Any) -> Any:
        self.get(key)
        return super().pop(key, *default)

    def values(self) -> Any:
        return ValuesView(self)

    def items(self) -> Any:
        return ItemsView(self)
