"""Casefiles' adversary: how far a player gets by routine, by looks, or with something taken away."""
