"""The rules of remembering: words, passages, depths and the story so far."""
