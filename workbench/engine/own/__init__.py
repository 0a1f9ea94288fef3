"""A designer's own code: which metrics and bots are defined, and how they are called safely."""
