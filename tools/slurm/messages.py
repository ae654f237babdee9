"""What the user is told."""

import re
import sys


class Failure(Exception):
    """Ends the program with a message and exit 1."""


def say(message: str) -> None:
    shown = re.sub(r"[\0-\t\v-\x1f\x7f-\x9f]", lambda found: f"\\x{ord(found[0]):02x}", message)
    print(f"cooc-slurm: {shown}", file=sys.stderr)
