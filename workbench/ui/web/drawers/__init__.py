"""What opens under the masthead of a game's page."""
