"""The tagger's networks, as thinc layers. Only the trainable ones import torch."""
