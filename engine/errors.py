"""Refusals that a person can act on."""

from enum import StrEnum


class Problem(StrEnum):
    """Why a request has no answer. The comments name the error's details."""

    EMPTY = "empty"
    TOO_LONG = "too_long"  # limit
    TOO_MANY_LINES = "too_many_lines"  # limit
    NEEDS_TWO_LINES = "needs_two_lines"
    BAD_OPTION = "bad_option"  # option, allowed
    UNKNOWN_TOPIC = "unknown_topic"  # suggestions
    ABUSIVE_TOPIC = "abusive_topic"
    DISTRESS = "distress"
    NO_COUPLET = "no_couplet"
    CANNOT_PRONOUNCE = "cannot_pronounce"  # word
    NO_RHYMES = "no_rhymes"  # word
    DOWNLOAD_FAILED = "download_failed"  # name
    BAD_FILE = "bad_file"  # path


class EngineError(Exception):
    """One plain English sentence, with what a caller needs to say it in another language."""

    def __init__(self, problem: Problem, message: str, **details: str | int | tuple[str, ...]) -> None:
        super().__init__(message)
        self.problem = problem
        self.details = details
