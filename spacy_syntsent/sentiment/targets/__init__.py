"""Find in the tree what each opinion is about."""
