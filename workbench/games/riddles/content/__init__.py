"""What a designer edits: the settings, the kitchen, the bank and their tables."""
