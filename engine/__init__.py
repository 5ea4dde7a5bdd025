"""Sessions, the round, background jobs and storytellers."""
