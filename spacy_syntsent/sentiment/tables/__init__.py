"""The tables of words and phrases, and what they say of each word."""
