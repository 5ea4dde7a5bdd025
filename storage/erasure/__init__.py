"""Erasing for good: a player from a campaign, deleted words from a file, and a whole guild."""
