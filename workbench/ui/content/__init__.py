"""The editors that every game's Content tab has: a table for each sheet, and its files as text."""
