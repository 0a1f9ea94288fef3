"""Which riddles a run serves, and new riddles for the bank."""
