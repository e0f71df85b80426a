"""What is stored on a Doc, and reading it."""
