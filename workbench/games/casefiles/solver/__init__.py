"""What can be proved from the player's view, and its explanation."""
