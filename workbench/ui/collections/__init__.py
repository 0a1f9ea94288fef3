"""Keeping puzzles, and the Collections tab."""
