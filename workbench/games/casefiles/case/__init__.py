"""One case: its world, the facts that evidence states, and the ways in which cases vary."""
