#!/bin/bash
# Installs the last commit from the `make dist` archive, and from a clone under a name prefix with
# BusyBox's commands. Then deletes the sources, and uses what was installed. On the way, it tries
# what other systems have: musl, an old xxHash, ICU and OpenBLAS in folders of their own, conda's variables.
set -euo pipefail

checkout=$(realpath "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "$0: line $LINENO failed: $BASH_COMMAND" >&2' ERR
set -o errtrace
cd "$scratch"
unset MAKEFLAGS MAKELEVEL BUILD NVCC CUDA_ARCH

# The install step is given no settings: it must keep those of the build.
build_and_install() {
    local source=$1
    shift
    make -s -C "$source" NVCC= CFLAGS=-O0 >/dev/null
    make --no-print-directory -C "$source" install "$@" | tee install.log
    [ "$(wc -l <install.log)" = 1 ]
}

# use PREFIX NAME_PREFIX
use() {
    local p=$2 home=$1 PATH=$1/bin:$PATH
    mkdir "$scratch/work-$p" && cd "$scratch/work-$p"
    for _ in 1 2 3 4 5; do printf '%s\n' 'the king rules' 'the queen rules' 'a dog barks'; done >corpus.txt

    "${p}vocab" -m 5 corpus.txt >vocab.txt
    "${p}encode" <corpus.txt | "${p}pairs" -w 5 | "${p}kmerge" >counts.cooc
    "${p}pmi" -p --cds 0.75 counts.cooc >ppmi.cooc
    [ "$("${p}nearest" --top 1 ppmi.cooc king)" = $'king\tqueen\t1.0000' ]
    [ "$("${p}svd" -q ppmi.cooc | "${p}nearest" --top 1 - king)" = $'king\tqueen\t1.0000' ]

    PATH=/nowhere "$home/bin/cooc" count -m 5 corpus.txt | cmp - counts.cooc
    cooc count --dry-run -m 5 corpus.txt | bash | cmp - counts.cooc
    cooc decode --check counts.cooc
    [ "$(cooc vectors -q corpus.txt | cooc nearest --top 1 - king | cut -f 2)" = queen ]

    "$home/libexec/cooc/glove/vocab_count" -verbose 0 <corpus.txt | cmp - vocab.txt
    "$home/libexec/cooc/glove/cooccur" -verbose 0 -window-size 5 -distance-weighting 0 <corpus.txt |
        cmp - <("${p}decode" --to glove counts.cooc)
    "${p}decode" --to glove counts.cooc | "$home/libexec/cooc/glove/shuffle" -verbose 0 >records
    "$home/libexec/cooc/glove/glove" -input-file records -iter 1 -verbose 0
    grep -q '^king ' vectors.txt
    cooc-slurm --help >/dev/null

    for program in "$home"/bin/*; do
        [[ $(man -w "${program##*/}") == "$home"/* ]]
    done
    [[ $(man "${p}pairs") == *"${p}kmerge(1)"* ]]
    [[ $(man 5 cooc) == *"${p}encode(1)"* ]]
    [[ $(man 7 cooc) == *"| ${p}kmerge"* ]]

    [[ $(man 7 cooc) == *PREFIX/share/doc/cooc/*recipes.md*python.md* ]]
    for name in recipes.md network.svg python.md; do
        [ -s "$home/share/doc/cooc/$name" ]
    done

    for program in "$home"/bin/* cooc-parquet; do
        # shellcheck source=completion/cooc.bash
        source "$home/share/bash-completion/completions/${program##*/}"
        complete -p "${program##*/}" >/dev/null
    done
    COMP_WORDS=("${p}pairs" --posi) COMP_CWORD=1
    _cooc "${p}pairs"
    [ "${COMPREPLY[*]}" = --positional ]
}

# Debian has no libraries for musl, so nothing is linked.
compiles_for_musl() (
    mkdir headers
    ln -s /usr/include/{xxhash.h,isa-l,zstd*.h,lzma*,bzlib.h,unicode,linux,asm-generic} \
        "/usr/include/$(gcc -print-multiarch)"/asm headers
    cd archive
    find . -name '*.c' ! -path './tests/*' ! -path './build/*' -print0 | xargs -0 -n 20 -P "$(nproc)" \
        musl-gcc -fsyntax-only -Werror -Wall -std=c11 -D_GNU_SOURCE -DOPENBLAS_NAME='""' -I. -isystem ../headers
)

refuses_old_xxhash() {
    mkdir old
    sed -E 's/(define XXH_VERSION_MINOR +).*/\17/' /usr/include/xxhash.h >old/xxhash.h
    if make -s -C archive NVCC= CFLAGS=-O0 CPPFLAGS="-I$scratch/old" BUILD="$scratch/old" &>old/log; then
        return 1
    fi
    grep -q 'xxHash is older' old/log
}

finds_icu_in_its_own_folder() {
    mkdir icu
    cp -P "$(pkg-config --variable=libdir icu-uc)"/libicuuc.so* icu
    printf '%s\n' 'Name: icu' 'Description:' 'Version: 1' "Libs: -L$scratch/icu -licuuc" >icu/icu-uc.pc
    PKG_CONFIG_PATH=$scratch/icu BUILD=x86_64-conda-linux-gnu \
        make -s -C archive NVCC= CFLAGS=-O0 build/bin/tokenize >/dev/null
    [[ $(ldd archive/build/bin/tokenize) == *"$scratch/icu/libicuuc"* ]]
}

# Debian's serial build, which is not safe among threads, under the name that Alpine gives it.
finds_a_serial_openblas_by_another_name() {
    local serial=${SERIAL_OPENBLAS-/usr/lib/$(gcc -print-multiarch)/openblas-serial} bin=archive/build/bin
    mkdir blas
    gcc -shared -o blas/libopenblas.so.3 -x c /dev/null -x none -Wl,-soname,libopenblas.so.3 \
        -Wl,--no-as-needed,-rpath,"$serial" "$serial/libopenblas.so.0"
    ln -s libopenblas.so.3 blas/libopenblas.so
    printf '%s\n' 'Name: openblas' 'Description:' 'Version: 1' "Libs: -L$scratch/blas -lopenblas" >blas/openblas.pc
    PKG_CONFIG_PATH=$scratch/blas make -s -C archive NVCC= CFLAGS=-O0 build/bin/svd >/dev/null
    seq 0 250 >blas/words
    seq 3000 | awk '{ print $1 % 251, $1 * $1 % 241, $1 }' | $bin/tally -V blas/words | $bin/kmerge >blas/counts
    LD_DEBUG=libs $bin/svd -k 8 -j 1 blas/counts 2>blas/log >blas/vectors
    grep -q "init: $scratch/blas/libopenblas.so.3" blas/log
    grep -q "init: $serial/" blas/log
    $bin/svd -k 8 -j 4 blas/counts | cmp - blas/vectors
}

# compiled_for ARGUMENT...: the architectures for which make would compile one CUDA file.
compiled_for() {
    make -n -C archive CFLAGS=-O0 "$@" | sed -n '/cuda_start\.cu/s/[^ ]*code=sm_\([0-9]*\)\|[^ ]*/\1/gp' | xargs
}

# nvcc and nvidia-smi are mocks. The second reports the cards in $CARDS.
demo_builds_for_this_machine_and_install_for_all() {
    mkdir cuda
    printf '#!/bin/sh\nprintf "compute_%%s\\n" 75 80 86 90 100 120\n' >cuda/nvcc
    cat >cuda/nvidia-smi <<'MOCK'
#!/bin/sh
for card in $CARDS; do
    if [ "$1" = --list-gpus ]; then echo 'GPU 0: a card'; else echo "$card"; fi
done
MOCK
    chmod +x cuda/*
    local every='75 80 90 100 120' plain_path=$PATH PATH=$scratch/cuda:$PATH

    [ "$(CARDS=8.9 compiled_for demo)" = 80 ]
    [ "$(CARDS='12.1 7.5 7.5' compiled_for check)" = '75 120' ]
    [ "$(CARDS=7.0 compiled_for demo)" = '' ]
    [ "$(CARDS=unknown compiled_for demo)" = "$every" ]
    [ "$(CARDS=9.0 compiled_for demo CUDA_ARCH=86)" = 86 ]

    make -s -C archive CFLAGS=-O0 demo CORPUS=README.md >cuda/log
    grep -q 'no supported GPU' cuda/log
    [ "$(compiled_for)" = "$every" ]
    [ "$(PATH=$plain_path compiled_for install)" = "$every" ]

    make -s -C archive build/settings/BUILT_ARCH
    [ "$(CARDS=9.0 compiled_for demo)" = "$every" ]
}

deps_goes_on_without_root() {
    mkdir unprivileged
    printf '#!/bin/sh\necho 1000\n' >unprivileged/id
    chmod +x unprivileged/id
    for refusing in sudo apt-get dpkg-query; do ln -s /bin/false "unprivileged/$refusing"; done
    PATH=$scratch/unprivileged:$PATH make -s -C archive deps 2>unprivileged/log
    grep -q 'libicu-dev.*environment.yml' unprivileged/log
}

make -s -C "$checkout" dist BUILD="$scratch"
tar -xf cooc-*.tar.gz --one-top-level=archive --strip-components=1
build_and_install archive PREFIX="$scratch/plain"
demo_builds_for_this_machine_and_install_for_all
compiles_for_musl
refuses_old_xxhash
finds_icu_in_its_own_folder
finds_a_serial_openblas_by_another_name
deps_goes_on_without_root

mkdir busybox
for applet in chmod cp find ln mkdir rm rmdir sed sh tr; do
    ln -s "$(command -v busybox)" "busybox/$applet"
done
git clone -q "file://$checkout" clone
staged=(PREFIX="$scratch/with prefix" PROGRAM_PREFIX=cooc- DESTDIR="$scratch/stage")
PATH=$scratch/busybox:$PATH build_and_install clone "${staged[@]}"
cp -a "stage/$scratch/with prefix" .
PATH=$scratch/busybox:$PATH make -s -C clone uninstall "${staged[@]}"
[ -z "$(find stage ! -type d -o -name cooc)" ]
[ -z "$(find 'with prefix/bin' ! -type d ! -name 'cooc-*' ! -name cooc)" ]

rm -rf archive clone stage
use "$scratch/plain" ''
use "$scratch/with prefix" cooc-
echo 'Installed from the archive and from a clone: both work.'
