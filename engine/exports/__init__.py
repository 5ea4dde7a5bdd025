"""A campaign's way out of the bot, and back in."""

from engine.exports.exporting import Export
from engine.feature import Feature

FEATURE = Feature(commands=(Export,))
