"""The most that a file may hold. Each is far above what designers bring."""

LARGEST_FILE_BYTES = 5_000_000
DEEPEST_NESTING = 20
MOST_VALUES = 300_000
"""In one YAML or JSON file, counting what aliases repeat."""
MOST_ALIASES = 200
