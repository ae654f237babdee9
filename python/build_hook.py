"""Hatchling's hook: builds the programs with make, and puts them in the wheel.

Settings such as NVCC, CUDA_ARCH and CFLAGS come from the environment, and COOC_WHEEL_BUILD names
the build folder.
"""

import os
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LAUNCHER = "cooc_programs:launch"
BLAS = "libcooc-blas.so"  # see mk/python.mk


class ProgramsHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise SystemExit("cooc has no editable install; set PYTHONPATH and COOC_BIN instead")
        build = os.environ.get("COOC_WHEEL_BUILD", "build/wheel")
        jobs = len(os.sched_getaffinity(0))
        make = ["make", f"-j{jobs}", f"BUILD={build}", f"OPENBLAS_NAME={BLAS}", "wheel-contents"]
        if subprocess.run(make, cwd=self.root, check=False).returncode:
            raise SystemExit("cooc: the programs did not build; the README lists what they need")

        built = Path(self.root, build)
        commands = self.metadata.core.scripts
        files = [f"bin/{name}" for name in commands if commands[name] == LAUNCHER]
        for file in *files, f"lib/{BLAS}":
            if not (built / file).exists():
                raise SystemExit(
                    f"cooc: {file} was not built; install ICU's and simdjson's headers"
                )
            build_data["force_include"][str(built / file)] = f"cooc_programs/{file}"
        for page in Path(self.root, "man").glob("*.[1-9]"):
            build_data["shared_data"][str(page)] = f"share/man/man{page.suffix[1:]}/{page.name}"

        # There is no extension module, so any Python 3 will do.
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{sysconfig.get_platform().replace('-', '_')}"
