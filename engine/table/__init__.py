"""The table feature."""

from engine.feature import Feature

FEATURE = Feature()
