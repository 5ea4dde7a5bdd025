"""A validation failure as one line that a person can act on."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from game.names import nearest


def explain(error: ValidationError, model: type[BaseModel]) -> str:
    problems = error.errors(include_url=False)
    # A misspelt key also shows up as a missing one, and the spelling is the cause.
    problem = next((p for p in problems if p["type"] == "extra_forbidden"), problems[0])
    path = problem["loc"]
    where = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in path).lstrip(".")
    if problem["type"] == "extra_forbidden":
        keys = _keys_at(model, path[:-1])
        close = nearest(str(path[-1]), keys, 1)
        mend = f"did you mean “{close[0]}”?" if close else f"the keys here are {', '.join(keys)}."
        return f"{where} is not a known key; {mend}"
    if problem["type"] == "missing":
        return f"{where} is missing; add it."
    message = problem["msg"].removeprefix("Value error, ").replace("valid tuple", "list")
    return f"{where}: {message[0].lower()}{message[1:]}." if where else message


def _keys_at(model: type[BaseModel], path: Sequence[int | str]) -> list[str]:
    for step in path:
        if field := model.model_fields.get(str(step)):
            model = next(_models_in(field.annotation), model)
    return list(model.model_fields)


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if not get_args(annotation) and isinstance(annotation, type):
        if issubclass(annotation, BaseModel):
            yield annotation
        return
    for argument in get_args(annotation):
        yield from _models_in(argument)
