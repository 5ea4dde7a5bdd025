"""Slash commands, buttons, rendering and delivery on Discord."""
