"""Find the terms and triggers of the tables in parsed text."""
