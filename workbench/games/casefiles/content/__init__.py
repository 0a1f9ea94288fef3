"""What a designer edits: settings, households, lines, and their tables."""
