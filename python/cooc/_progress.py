"""A line on standard error that is redrawn as work goes on, for a terminal or a notebook."""

import sys


def is_watched() -> bool:
    """A notebook's stream is no terminal, but it too redraws a line after a carriage return."""
    return sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)


class ProgressLine:
    def __init__(self, quiet: bool) -> None:
        self.is_shown = not quiet and is_watched()
        self.width = 0

    def show(self, text: str) -> None:
        if self.is_shown:
            print("\r" + text.ljust(self.width), end="", file=sys.stderr, flush=True)
            self.width = len(text)

    def clear(self) -> None:
        if self.width:
            print("\r" + " " * self.width + "\r", end="", file=sys.stderr, flush=True)
            self.width = 0
