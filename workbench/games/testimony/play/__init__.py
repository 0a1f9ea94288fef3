"""A game in progress. Nothing here needs the solver."""
