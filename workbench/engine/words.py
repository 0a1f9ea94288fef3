"""Small pieces of English that messages share."""

import shlex
import subprocess
import sys
from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def plural(noun: str) -> str:
    return f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"


def humanised(name: str) -> str:
    text = name.replace("_", " ")
    return text[:1].upper() + text[1:]


def joined(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def first_few(words: Sequence[str], most: int) -> str:
    return joined([*words[:most], f"{len(words) - most:,} more"] if len(words) > most else words)


def shell_word(word: object) -> str:
    """For a command that we suggest. The Windows prompt takes no single quotes."""
    return subprocess.list2cmdline([str(word)]) if sys.platform == "win32" else shlex.quote(str(word))
