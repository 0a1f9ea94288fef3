"""A whole design: load, validate, change, compare and save it."""
