"""Algorithms on words and trees. Nothing here knows of pipes or files."""
