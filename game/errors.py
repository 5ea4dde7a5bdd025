"""The two errors that a player may see. Anything else is a bug."""


class Refusal(Exception):
    """The player's to mend. The message is written for them, and nothing has changed."""


class Outage(Exception):
    """Nobody's fault at the table: nothing was spent, and the same thing may be tried again."""
