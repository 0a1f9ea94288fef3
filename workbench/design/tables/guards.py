"""Keeping text in a CSV file from running as a formula, in a way that can be undone exactly."""

import re

# Text that already has apostrophes before such a sign gets one more, so taking one off is always right.
_LOOKS_LIKE_A_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")


def guarded(text: str) -> str:
    return f"'{text}" if _LOOKS_LIKE_A_FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _LOOKS_LIKE_A_FORMULA.match(text) else text
