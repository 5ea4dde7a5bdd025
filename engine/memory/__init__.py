"""Memory: what the narrator is reminded of, what characters recall, and the players' record."""

from engine.feature import Feature
from engine.memory import archive

FEATURE = Feature(on_wake=(archive.tend,))
