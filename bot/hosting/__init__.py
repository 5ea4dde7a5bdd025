"""Keeping a served bot well: its log, its heartbeat and its backups."""
