"""The one error type for whatever a user can mend."""


class Refusal(Exception):
    """Carries the sentence that the user reads, in plain text."""
