"""Every stored format carries a version."""

from workbench.engine.errors import InputError, quoted


def check_version(found: object, newest: int, what: str) -> None:
    """Refuses what a later release wrote. A file that a person wrote may leave its version out."""
    if found is None:
        return
    text = str(found).strip().removesuffix(".0")
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) > 0):
        raise InputError(f"{what} has the version {quoted(found)}, and a version is a whole number from 1.")
    if int(text) > newest:
        raise InputError(
            f"{what} has format version {text}, and this workbench reads up to {newest}. "
            "Upgrade the workbench to open it."
        )
