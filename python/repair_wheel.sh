#!/bin/sh
# repair_wheel.sh WHEEL FOLDER: writes to FOLDER a wheel that carries the libraries of its programs,
# and their licence notices. It needs auditwheel, patchelf and wheel on the PATH.
#
# A notice comes from the Debian or RPM package that holds the library. For a library from elsewhere,
# put NAME.txt, such as libzstd.txt, in a folder and name that in COOC_NOTICES.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Prints the licence notice of the package that holds a file. Debian's refer to the common licences.
package_notice() {
    if package=$(dpkg -S "$1" "${1#/usr}" 2>/dev/null | sed -n '1s/:.*//p') && [ "$package" ]; then
        notice=/usr/share/doc/$package/copyright
        cat "$notice" || return
        grep -o '/usr/share/common-licenses/[[:alnum:].-]*[[:alnum:]]' "$notice" | sort -u | xargs -r cat
    else
        rpm -qLf "$1" 2>/dev/null | grep '^/' | xargs -r cat
    fi
}

# add_notice NAME FILE
add_notice() {
    if [ -f "${COOC_NOTICES-}/$1.txt" ]; then cat "$COOC_NOTICES/$1.txt"; else package_notice "$2" || true; fi >"$notices/$1.txt"
    [ -s "$notices/$1.txt" ] && return
    echo "$0: no licence notice was found for $2; put it in a folder as $1.txt, and name that in COOC_NOTICES" >&2
    exit 1
}

wheel unpack --dest "$scratch/plain" "$1"
auditwheel repair --zip-compression-level 0 --wheel-dir "$scratch" "$1"
wheel unpack --dest "$scratch/repaired" "$scratch"/*.whl
root=$(echo "$scratch"/repaired/*)
notices=$(echo "$root"/*.dist-info)/licenses
mkdir -p "$notices"

# auditwheel puts a hash into the name of each library that it copies.
ldd "$scratch"/plain/*/cooc_programs/*/* 2>/dev/null | awk '$3 ~ /^\// { print $3 }' | xargs realpath | sort -u >"$scratch/loaded"
for copy in "$root"/cooc.libs/*; do
    name=$(basename "$copy" | sed -E 's/(-[0-9a-f]{8})+\././')
    add_notice "${name%%[-.]*}" "$(grep -F "/$name" "$scratch/loaded" | head -n 1)"
done
add_notice xxhash /usr/include/xxhash.h # it is compiled into the programs

# So is CUDA's runtime, if NVCC names a compiler. Its terms lie in the toolkit, or in its package.
if [ "${NVCC-}" ]; then
    nvcc=$(realpath "$(command -v "$NVCC")")
    terms=$(find "${nvcc%/*/*}" -maxdepth 4 -type f \( -name EULA.txt -o -ipath '*cuda_runtime*/license*' \) | head -n 1)
    if [ "$terms" ]; then cp "$terms" "$notices/cuda.txt"; else add_notice cuda "$nvcc"; fi
fi

mkdir -p "$2"
wheel pack --dest-dir "$2" "$root"
