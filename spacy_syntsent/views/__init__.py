"""Explanations and reports for people to look at. Users' text stays text in all of them."""
