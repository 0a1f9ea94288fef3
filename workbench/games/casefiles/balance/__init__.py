"""Bots, metrics, checks and findings."""
