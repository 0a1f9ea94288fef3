"""What is wrong with a riddle or a bank. It stands above the solver, whose proofs it needs."""
