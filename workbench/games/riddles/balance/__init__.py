"""How runs go for simulated cooks, and whether the design meets its targets."""
