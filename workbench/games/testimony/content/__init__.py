"""What a designer edits: the settings, the cards and their tables."""
