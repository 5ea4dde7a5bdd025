"""Checks, fights, harm and dice."""

from engine.feature import Feature

FEATURE = Feature()
