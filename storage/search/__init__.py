"""The archive: keyword and vector search over everything that a campaign has written."""
