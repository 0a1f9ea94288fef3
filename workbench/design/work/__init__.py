"""A design as it is being worked on: its history, and the merging of changes made side by side."""
