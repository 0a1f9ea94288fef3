"""The most that a file may hold. Each is far above what designers bring."""

LARGEST_FILE_BYTES = 5_000_000

DEEPEST_NESTING = 20
MOST_VALUES = 150_000
"""In one YAML or JSON file, counting what aliases repeat."""
MOST_ALIASES = 200
MOST_CHARACTERS = 10_000_000
"""In the values of one YAML or JSON file, counting what aliases repeat."""

MOST_ROWS = 5_000
MOST_LINES = 100_000
"""Of a CSV file or a worksheet, counting rows that are empty but formatted."""
MOST_COLUMNS = 100
MOST_TITLE_ROWS = 50
LONGEST_CELL = 2_000

LARGEST_UNPACKED_WORKBOOK = 10_000_000
MOST_WORKSHEETS = 50
MOST_WORKBOOK_ELEMENTS = 400_000
"""A filled cell takes two to four."""


def megabytes(size: int) -> str:
    return f"{size // 1_000_000} MB"
