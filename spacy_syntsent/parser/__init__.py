"""Encodings, tree repair, networks, their export and training. It knows nothing of sentiment."""
