"""Kept puzzles and their collections, which are part of a design."""
