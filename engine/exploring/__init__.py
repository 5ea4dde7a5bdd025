"""Exploring, which grows the world, and the map of what has been found."""

from engine.builtin import novelties
from engine.exploring import finding, mapping
from engine.feature import Feature
from prompts.discovery import DiscoveryBrief
from prompts.worldsmith import WorldBrief

FEATURE = Feature(
    commands=(finding.Explore, mapping.Map),
    builtin={DiscoveryBrief: novelties.discover, WorldBrief: novelties.draft_world},
    after_rules=(finding.turn_something_up,),
)
