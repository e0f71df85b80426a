"""The errors that a user can put right."""


class InputError(ValueError):
    """Something that the user gave cannot be used. The message names the cause, in one line."""


def check_format(name: str, found: object, newest: int) -> None:
    """Refuse what a later release wrote. Older formats are for the caller to migrate."""
    if found not in range(1, newest + 1):
        raise InputError(
            f"{name} was saved in format {found}, and this release reads formats up to {newest}: "
            "upgrade spacy_syntsent"
        )
