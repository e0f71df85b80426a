"""One page on a whole file. It holds the codes of every text, so it counts any selection itself."""
