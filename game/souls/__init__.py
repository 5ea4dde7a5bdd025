"""Souls, their bodies, and what bleeds through the veil between them."""
