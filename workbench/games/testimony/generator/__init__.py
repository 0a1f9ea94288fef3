"""Dealing: one fair hand from a seed, and a week of them."""
