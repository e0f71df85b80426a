"""Lexicon values composed over dependency trees. Nothing here knows of pipes or files."""
