"""The solver's hot loops, compiled by numba and cached on disk.

A set of cards is a bitmask in hand order. No compiled function calls into another module, because numba's
cache would not notice when that module changed.
"""
