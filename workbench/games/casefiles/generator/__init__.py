"""One case from a seed, and a series under rotation."""
