"""Checks, harm, foes and death."""
