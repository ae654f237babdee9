"""The programs that the wheel carries, and the commands that put them on the PATH.

This is apart from `cooc` so that a command starts without importing that.
"""

import os
import signal
import sys

CARRIED = os.path.join(os.path.dirname(__file__), "bin")


def path_of(program: str) -> str:
    """COOC_BIN names a folder to use in place of the wheel's."""
    return os.path.join(os.environ.get("COOC_BIN") or CARRIED, program)


def launch() -> None:
    """Becomes the program that the command is named for."""
    for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(ignored_by_python, signal.SIG_DFL)
    program = os.path.join(CARRIED, os.path.basename(sys.argv[0]))
    os.execv(program, [program, *sys.argv[1:]])
