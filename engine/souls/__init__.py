"""Death, return, and what bleeds through the veil."""

from engine.feature import Feature

FEATURE = Feature()
