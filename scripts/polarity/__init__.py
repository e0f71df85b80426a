"""The steps that make the polarity tagger. docs/training.md explains them."""
