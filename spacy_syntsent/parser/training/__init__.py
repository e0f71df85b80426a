"""What `spacy train` needs to train the tagger: corpora, augmentation and the optimizer."""
