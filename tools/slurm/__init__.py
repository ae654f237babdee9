"""cooc-slurm. The build packs this folder into one file that Python runs.

The job is a list of steps, each a job array that waits for the one before. A task's output is named
after a hash of all that defines it, and gets a checksum once it is on the disk. So running again is
only a matter of leaving out the tasks whose outputs are sound.
"""

from pathlib import Path

VERSION = "@VERSION@"
PROGRAMS = Path(__file__).resolve().parents[2]  # the folder that holds the packed file
