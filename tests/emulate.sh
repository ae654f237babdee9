#!/bin/sh
# Runs an aarch64 build on another processor, with no help from the kernel's binfmt_misc.
#
#   emulate.sh libraries ROOT          unpacks Debian's arm64 libraries into ROOT
#   emulate.sh programs ROOT BUILD TO  makes TO a build folder of scripts that run BUILD's programs
set -eu

# The cross compiler's own C library lacks iconv's modules. The system's package lists and its
# architectures are left as they are.
libraries() {
    mkdir -p "$root/lists/partial"
    cd "$root"
    set -- -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::Cache::pkgcache= \
        -o Dir::Cache::srcpkgcache= -o Dir::State::Lists="$root/lists" -o APT::Sandbox::User=root
    apt-get "$@" update
    icu=libicu$(pkg-config --modversion icu-uc | cut -d . -f 1)
    simdjson=$(dpkg -S "$(realpath "$(cc -print-file-name=libsimdjson.so)")" | cut -d : -f 1)
    apt-get "$@" download libc6 libgcc-s1 libstdc++6 "$icu" libisal2 libzstd1 liblzma5 libbz2-1.0 \
        libopenblas0-pthread libgfortran5 "$simdjson"
    for package in *.deb; do dpkg -x "$package" .; done
    rm -r lists ./*.deb
    [ -e lib ] || ln -s usr/lib lib
    # As update-alternatives would.
    ln -sfr usr/lib/aarch64-linux-gnu/openblas-pthread/*.so.[03] usr/lib/aarch64-linux-gnu
    ln -sfr usr/lib/aarch64-linux-gnu/libicuuc.so.*.* libicuuc.so
    for name in isal zstd lzma bz2 simdjson; do
        ln -sfr "$(find . -type f -name "lib$name.so.*")" "lib$name.so"
    done
}

programs() {
    build=$(realpath "$1") to=$(realpath -m "$2") qemu=$(command -v qemu-aarch64)
    rm -rf "$to"
    for program in "$build"/bin/* "$build"/glove/* "$build"/tests/* "$build"/bench/*; do
        stand_in=$to/${program#"$build"/}
        mkdir -p "${stand_in%/*}"
        if [ "$(head -c 2 "$program")" = '#!' ]; then
            cp "$program" "$stand_in"
        else
            # cooc runs the programs that lie beside it, so each program is put among the scripts.
            copy=${stand_in%/*}/.${program##*/}
            cp "$program" "$copy"
            printf '#!/bin/sh\nexec "%s" -L "%s" "%s" "$@"\n' "$qemu" "$root" "$copy" >"$stand_in"
            chmod +x "$stand_in"
        fi
    done
}

action=$1 root=$(realpath -m "$2")
shift 2
"$action" "$@"
