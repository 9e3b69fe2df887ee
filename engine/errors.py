"""The error that users see."""

from collections.abc import Iterable
from difflib import get_close_matches


class ChronocasError(Exception):
    """A problem that the user can put right. Its message names the place and the remedy, and never quotes a note."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


def suggest(name: str, known: Iterable[str]) -> str:
    """The remedy for an unknown name: the nearest known one, or else the choices."""
    choices = sorted(known)
    if nearest := get_close_matches(name, choices, n=1):
        return f'Did you mean "{nearest[0]}"?'
    return f"Choose from: {', '.join(choices)}." if choices else "There are none to choose from."
