"""The errors that users can cause, as opposed to faults in rnafate."""


class InputError(ValueError):
    """Bad input. The message is one line: file, line, cause and what to do. Commands exit with 1."""

    def __init__(self, cause: str, source: object = None, line: int | None = None) -> None:
        place = "" if source is None else f"{source}: " if line is None else f"{source}, line {line}: "
        super().__init__(place + cause)


class UsageError(ValueError):
    """Options that are missing or do not go together. Commands exit with 2."""
