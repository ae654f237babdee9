#!/usr/bin/env bash
# GloVe's vocab_count and cooccur, as front ends to cooc. The build copies this file under both
# names, into a folder beside the programs' bin/. See cooc-glove(1).
set -euo pipefail

self=$(readlink -f "$0")
name=${self##*/}
PATH=${self%/*}/../bin:$PATH

declare -A given=()

wrong_usage() {
    echo "$name: $1; try $name -help" >&2
    exit 2
}

# Fills `given` with the flags that the help lists. As in GloVe, a flag's first value is used.
read_flags() {
    local help
    help=$("${name}_help")
    while (($#)); do
        case $1 in
        -h | -help | --help) echo "$help" && exit ;;
        --version)
            vocab --version | sed "s/^vocab/$name/"
            exit
            ;;
        esac
        [[ $1 == -* ]] || wrong_usage "the corpus goes on standard input; write < ${1@Q}"
        [[ $1 != *' '* && $help == *"  $1 "* ]] || wrong_usage "unknown flag ${1@Q}"
        (($# > 1)) || wrong_usage "$1 needs a value"
        given[$1]=${given[$1]-$2}
        shift 2
    done
}

# integer FLAG DEFAULT: prints the flag's value. Leading zeros do not make it octal.
integer() {
    local value=${given[$1]-$2}
    [[ $value =~ ^([-+]?)0*([0-9]{1,18})$ ]] ||
        wrong_usage "$1 needs a whole number, not ${value@Q}"
    echo $((BASH_REMATCH[2] * ${BASH_REMATCH[1]}1))
}

# Prints the option that has each stage say as much as -verbose asks, if one is needed.
verbosity() {
    local level
    level=$(integer -verbose 2) || exit
    if ((level <= 0)); then echo -q; elif ((level >= 2)); then echo -v; fi
}

# Prints -S for each of the two stages that hold data: half of -memory, which is in GiB.
stage_memory() {
    local gibibytes=${given[-memory]} least_mebibytes=256
    [[ $gibibytes =~ ^\+?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$ ]] ||
        wrong_usage "-memory needs a number of gigabytes, not ${gibibytes@Q}"
    LC_ALL=C awk -v gibibytes="$gibibytes" -v least="$least_mebibytes" \
        'BEGIN { half = gibibytes * 512; printf "%.0fM\n", (half < least ? least : half) }'
}

vocab_count_help() {
    cat <<'END'
usage: vocab_count [FLAG VALUE]... < CORPUS > VOCABULARY
Lists a corpus's words and their counts, as GloVe's vocab_count does.

  -min-count N   keep words seen N times or more (default 1)
  -max-vocab N   keep the N most frequent (default 0: all)
  -verbose N     0: errors only; 1: warnings too; 2: and totals (default)
END
}

vocab_count() {
    local min_count max_vocab talk options=()
    read_flags "$@"
    min_count=$(integer -min-count 1)
    max_vocab=$(integer -max-vocab 0)
    talk=$(verbosity)
    ((min_count <= 1)) || options+=(-m "$min_count")
    ((max_vocab <= 0 || max_vocab >= 2 ** 32 - 1)) || options+=(-n "$max_vocab")
    exec vocab ${talk:+"$talk"} "${options[@]}"
}

cooccur_help() {
    cat <<'END'
usage: cooccur [FLAG VALUE]... < CORPUS > RECORDS
Counts the words that occur together, as GloVe's cooccur does.

  -vocab-file FILE         from vocab_count (default vocab.txt)
  -window-size N           the reach on each side, 1 to 255 (default 15)
  -symmetric 0|1           0: count each pair only in the order of the text (default 1)
  -distance-weighting 0|1  1: a pair d apart counts 1/d (default); 0: it counts 1
  -memory GB               about how much memory to take
  -overflow-file PATH      temporary files go to this path's folder
  -max-product N           accepted, and has no effect
  -overflow-length N       accepted, and has no effect
  -verbose N               0: errors only; 1: warnings too; 2: and totals (default)
END
}

cooccur() {
    local window symmetric weighted talk shape=() room=()
    # GloVe's shows its help whenever it has no flags. With a corpus to read, counting is meant.
    if (($# == 0)) && [[ -c /dev/stdin ]]; then set -- -help; fi
    read_flags "$@"
    window=$(integer -window-size 15)
    symmetric=$(integer -symmetric 1)
    weighted=$(integer -distance-weighting 1)
    talk=$(verbosity)

    ((window >= 1 && window <= 255)) || wrong_usage "-window-size needs 1 to 255, not $window"
    shape=(-w "$window")
    ((symmetric > 0)) || shape+=(--left 0)
    ((weighted == 0)) || shape+=(--weight harmonic)
    [[ ! ${given[-memory]+set} ]] || room=(-S "$(stage_memory)")
    [[ ! ${given[-overflow-file]+set} ]] || room+=(-T "$(dirname -- "${given[-overflow-file]}"_)")

    encode ${talk:+"$talk"} -V "${given[-vocab-file]-vocab.txt}" |
        pairs ${talk:+"$talk"} "${shape[@]}" "${room[@]}" |
        kmerge ${talk:+"$talk"} "${room[@]}" |
        decode ${talk:+"$talk"} --to glove
}

case $name in
vocab_count) vocab_count "$@" ;;
cooccur) cooccur "$@" ;;
*) wrong_usage "this script must be named vocab_count or cooccur" ;;
esac
