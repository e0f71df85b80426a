"""Learning from rated texts. What is learned is a table that a person can read."""
