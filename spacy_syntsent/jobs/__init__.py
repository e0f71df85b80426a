"""Scoring many texts: in this process, in several, or on a cluster."""
