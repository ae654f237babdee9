"""singular_error.py REFERENCE LIMIT < values

Prints the largest relative error of singular values, one a line, and fails if it is over LIMIT.
"""

import sys
from pathlib import Path


def main(reference: Path, limit: float) -> None:
    right = map(float, reference.read_text().split())
    error = max(abs(float(sys.stdin.buffer.readline()) / value - 1) for value in right)
    if not error <= limit:
        sys.exit(f"a singular value is off by {error:.1e}")
    print(f"error {error:.1e}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]))
