"""The evaluation of the watcher."""
