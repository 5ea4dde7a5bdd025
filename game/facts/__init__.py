"""Typed assertions about the world: what they mean, and when two cannot both hold."""
