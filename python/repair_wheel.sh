#!/bin/sh
# repair_wheel.sh WHEEL FOLDER: writes to FOLDER a wheel that carries the libraries of its programs.
# It needs auditwheel, patchelf and wheel on the PATH.
#
# svd opens OpenBLAS and LAPACKE by name as it runs, which auditwheel cannot see. So the wheel has an
# empty library that links both. Once auditwheel has pointed that at its copies, it is given their
# names, in a folder where the programs look first.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

auditwheel repair --zip-compression-level 0 --wheel-dir "$scratch" "$1"
wheel unpack --dest "$scratch" "$scratch"/*.whl

lib=$(echo "$scratch"/*/cooc_programs/lib)
cp "$lib/libcooc-blas.so" "$lib/libopenblas.so.0"
mv "$lib/libcooc-blas.so" "$lib/liblapacke.so.3"

mkdir -p "$2"
wheel pack --dest-dir "$2" "$scratch"/*/
