"""Changing settings: by path, by roster entry and by table."""
