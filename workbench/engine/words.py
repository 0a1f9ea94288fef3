"""Small pieces of English that messages share."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def humanised(name: str) -> str:
    text = name.replace("_", " ")
    return text[:1].upper() + text[1:]
