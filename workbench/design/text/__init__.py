"""Files as text, and text as YAML, within stated limits."""
