"""Statistics on scores and ratings. Nothing here knows of pipes or files."""
