"""`rushlight play`: the same game, in a terminal."""
