"""The errors that a user can put right."""


class InputError(ValueError):
    """Something that the user gave cannot be used. The message names the cause, in one line."""


def check_format(name: str, found: object, supported: int) -> None:
    """Refuse a saved component that a later release wrote."""
    if found != supported:
        raise InputError(
            f"{name} was saved in format {found}, and this release reads format {supported}: "
            "upgrade spacy_syntsent"
        )
