"""What a player can get away with, asked of any game through its `Adversary`."""
