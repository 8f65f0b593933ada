"""The exceptions and the warning."""

from __future__ import annotations

import re
import sys
import warnings
from types import FrameType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._result import Result


class Error(Exception):
    """The base of this package's exceptions. It is raised itself only for a fault of the package."""


class PuzzleError(Error, ValueError):
    """Bad input. `line` and `column` count from 1, and are None if the fault is at no place in a text."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class Rejected(PuzzleError):
    """The verifier has rejected a solver's answer, or two engines disagree."""


class Stopped(Error):
    """A limit has stopped work that has no partial answer. For a count or a list, `result` says how far it came."""

    def __init__(self, message: str, result: Result | None = None) -> None:
        super().__init__(message)
        self.result = result


class PuzzleWarning(UserWarning):
    """Something that is allowed, but probably a slip."""


def of_kind(kind: str, text: str, line: int | None, column: int | None) -> Exception:
    """The exception for one of the library's kinds of error. The native module calls this."""
    message = with_keywords(text.removeprefix("error: "))
    match kind:
        case "Io":
            code = re.search(r" \(os error (\d+)\)$", message)
            is_errno = sys.platform != "win32"
            return OSError(int(code[1]), message[: code.start()]) if code and is_errno else OSError(message)
        case "Stopped":
            return Stopped(message)
        case "Rejected":
            return Rejected(message, line, column)
        case "Panic":
            return Error(f"a fault in peaceable: {message}")
        case _:
            return PuzzleError(message, line, column)


def warn(text: str) -> None:
    """Warns at the line that has called the package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(with_keywords(text.removeprefix("warning: ")), PuzzleWarning, stacklevel=level)


def with_keywords(text: str) -> str:
    """The library names options as the command line does, so `--time-limit 5` becomes `time_limit=5`."""

    def keyword(option: re.Match[str]) -> str:
        value = option[2].replace(" FILE", " Path(…)").replace(" ", "=")
        return f"`{option[1].replace('-', '_')}{value}`"

    return re.sub(r"`--([a-z][a-z-]*)((?: [^` ]+)?)`", keyword, text)
