#!/bin/bash
# check_wheel.sh BUILD [PYTEST-ARGUMENT]...: installs a wheel of the working tree, and the last
# commit through git, each in a fresh virtual environment outside the checkout, and tests both.
# The programs are built without optimisation or GPU code, unless CFLAGS and NVCC are set.
set -euo pipefail

build=$1
shift
checkout=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'wait; rm -rf "$scratch"' EXIT
cd "$scratch"
unset MAKEFLAGS BUILD PYTHONPATH PYTHONDONTWRITEBYTECODE COOC_BIN
export CFLAGS=${CFLAGS--O0} NVCC=${NVCC-}

# new_environment NAME REQUIREMENT...
new_environment() {
    python3 -m venv "$1"
    "$1/bin/pip" install --quiet --disable-pip-version-check --no-compile "${@:2}"
}

new_environment from-git "git+file://$checkout" gensim &
git_install=$!
make -s -C "$checkout" wheel BUILD="$build" 2>wheel.log >&2 || { cat wheel.log && false; }
new_environment 'from wheel' "$(echo "$build"/dist/*.whl)[gensim,parquet]" matplotlib pytest-xdist \
    transformers
wait "$git_install"

python="$scratch/from wheel/bin/python"
programs=$("$python" -c 'import cooc_programs; print(*cooc_programs.__path__)')
tests=$checkout/tests/python
ENVIRONMENTS=$scratch COOC_BUILD=$programs "$python" -m pytest -n auto -o pythonpath=tests \
    "$tests/installed.py" "$tests/with_pyarrow.py" "$tests/with_transformers.py" \
    "$tests/test_docstrings.py" "$@"
