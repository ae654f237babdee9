"""A line on standard error that is redrawn as work goes on, for a terminal or a notebook."""

import sys
import time

FIRST_SECONDS, LATER_SECONDS = 2, 0.25  # as in the programs


def is_watched() -> bool:
    """A notebook's stream is no terminal, but it too redraws a line after a carriage return."""
    return sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)


class ProgressLine:
    def __init__(self, quiet: bool) -> None:
        self.is_shown = not quiet and is_watched()
        self.width = 0
        self.next_time = time.monotonic() + FIRST_SECONDS

    def is_due(self) -> bool:
        """For work in Python, which shows nothing if it is quick."""
        if time.monotonic() < self.next_time:
            return False
        self.next_time = time.monotonic() + LATER_SECONDS
        return True

    def show(self, text: str) -> None:
        if self.is_shown:
            print("\r" + text.ljust(self.width), end="", file=sys.stderr, flush=True)
            self.width = len(text)

    def clear(self) -> None:
        if self.width:
            print("\r" + " " * self.width + "\r", end="", file=sys.stderr, flush=True)
            self.width = 0
