"""What a passage of narration asserts about the world."""

from pydantic import BaseModel


class Claim(BaseModel, frozen=True):
    subject: str
    predicate: str
    value: str
