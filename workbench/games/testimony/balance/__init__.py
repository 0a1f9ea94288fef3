"""How hands play out for simulated players, and whether the design meets its targets."""
