"""The undo feature."""

from engine.feature import Feature

FEATURE = Feature()
