"""What can be proved of a hand, and why."""
