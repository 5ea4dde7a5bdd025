"""A whole campaign in one file, for another server to restore."""
