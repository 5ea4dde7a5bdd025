"""The command line, settings, wiring, the Discord client and the terminal table."""
