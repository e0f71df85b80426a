"""The rules. Each takes a sentence and records its steps on the terms that it changes."""
