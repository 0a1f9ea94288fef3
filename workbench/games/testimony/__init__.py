"""Testimony: argue past AURA, a smart-home AI, with a hand of evidence cards."""
