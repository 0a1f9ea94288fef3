"""The rules of play, the player's view and its wording, and the case file."""
