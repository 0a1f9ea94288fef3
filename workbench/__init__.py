"""Play, generate and tune three small games."""
