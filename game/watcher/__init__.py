"""The rules of the watcher: what is a contradiction, how grave, and how it is mended."""
