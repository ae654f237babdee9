#!/bin/sh
# deps.sh GOAL...: installs the Debian packages that these make goals need, if any is missing.
# CUDA is never among them. Where it cannot, it names them and lets the build try: they may have come
# from conda or from a cluster's modules.
set -eu

packages_for() {
    echo gcc g++ libc6-dev python3 libxxhash-dev libicu-dev libsimdjson-dev
    echo libisal-dev libzstd-dev liblzma-dev libbz2-dev libopenblas-dev
    command -v pkg-config >/dev/null || echo pkgconf # on Ubuntu 22.04, it would remove the other one
    case $1 in
    demo) echo dict-gcide ;;
    lint*) echo clang-format clang-tidy shellcheck mandoc mypy python3-venv python3-numpy ;;
    fuzz*) echo clang libclang-rt-dev ;;
    bench) echo python3 python3-numpy python3-scipy python3-sklearn dict-gcide jq zstd ;;
    dist) echo git ;;
    check*)
        echo python3-pytest python3-pytest-xdist python3-numpy python3-scipy python3-xxhash
        echo python3-gensim python3-pandas python3-sklearn python3-networkx python3-nltk graphviz
        echo python3-matplotlib
        echo gzip bzip2 xz-utils zstd pv time mandoc jq
        [ -z "${CI-}" ] || echo r-cran-matrix # R is large, and only one recipe needs it
        echo dict-gcide fortunes-br fortunes-ru fortunes-zh
        ;;
    esac
    case $1 in
    check-aarch64) echo g++-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user ;;
    check-install) echo git man-db busybox musl-tools libopenblas0-serial ;;
    check-slurm) echo slurm-wlm slurmdbd mariadb-server-core mariadb-client-core munge ;;
    check-wheel | wheel) echo git python3-venv ;;
    esac
}

wanted=$(for goal; do packages_for "$goal"; done | xargs -n 1 | sort -u | xargs)

if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. See that you have your system's equivalents of: $wanted"
    exit 0
fi

set --
for package in $wanted; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        set -- "$@" "$package"
done
[ $# -gt 0 ] || exit 0

if [ "$(id -u)" = 0 ]; then
    as_root='env'
elif sudo true 2>/dev/null; then
    as_root='sudo'
else
    echo "deps: without root, these cannot be installed: $*;" \
        "ask for them, or use mk/environment.yml as the README shows" >&2
    exit 0
fi

# One unreachable source fails the update, though the others may have all that is wanted.
$as_root apt-get update -qq || true

# One unknown name would stop apt from installing the others, and older systems lack a few.
known=
for package; do
    if [ "$(apt-cache show "$package" 2>/dev/null)" ]; then
        known="$known $package"
    else
        echo "deps: apt has no $package here, so what needs it will be left out or will fail" >&2
    fi
done
[ "$known" ] || exit 0

echo "Installing$known"
# shellcheck disable=SC2086 # the names are to be split
$as_root DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $known >/dev/null
