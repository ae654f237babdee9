#!/usr/bin/env bash
# GloVe's four programs, as front ends to cooc. The build copies this file under each of their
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

fail() {
    echo "$name: $1" >&2
    exit 1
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
        [[ $1 == -* || $name != glove ]] || wrong_usage "files are named by flags; write -input-file ${1@Q}"
        [[ $1 == -* ]] || wrong_usage "the input goes on standard input; write < ${1@Q}"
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

# memory_share SHARE LEAST: prints -S for that share of -memory, which is in GiB, or for LEAST KiB.
memory_share() {
    local gibibytes=${given[-memory]}
    [[ $gibibytes =~ ^\+?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$ ]] ||
        wrong_usage "-memory needs a number of gigabytes, not ${gibibytes@Q}"
    LC_ALL=C awk -v gibibytes="$gibibytes" -v share="$1" -v least="$2" \
        'BEGIN { size = gibibytes * share * 2 ^ 20; printf "%.0fK\n", (size < least ? least : size) }'
}

# require_folder PATH: prints the folder of a path, or of a name that is to get a suffix. Fails unless
# files can be made there.
require_folder() {
    local folder
    folder=$(dirname -- "$1"_)
    [[ -d $folder && -w $folder ]] ||
        fail "${folder@Q}: there is no such folder that may be written; make it, or name another"
    echo "$folder"
}

# use_temp_flag FLAG: puts the stages' temporary files beside the flag's path, if it was given.
use_temp_flag() {
    [[ ! ${given[$1]+set} ]] || TMPDIR=$(require_folder "${given[$1]}")
    export TMPDIR COOC_TEMP_FLAG=$1
}

# As in GloVe, 0 stands for a seed from the clock.
seed() {
    local seed
    seed=$(integer -seed 0) || exit
    printf '%u\n' "$((seed ? seed : $(date +%s)))"
}

# is_on FLAG: whether its number is other than 0.
is_on() {
    local value
    value=$(integer "$1" 0) || exit
    ((value))
}

# keep_from_output FILE WHAT: fails if standard output is this input file, as after `>> FILE`.
keep_from_output() {
    [[ -f $1 && $1 -ef /dev/stdout ]] || return 0
    fail "standard output is the same file as $2; send the output to another file"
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
    keep_from_output /dev/stdin 'standard input'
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
    local vocabulary window symmetric weighted talk shape=() room=()
    # GloVe's shows its help whenever it has no flags. With a corpus to read, counting is meant.
    if (($# == 0)) && [[ -c /dev/stdin ]]; then set -- -help; fi
    read_flags "$@"
    vocabulary=${given[-vocab-file]-vocab.txt}
    window=$(integer -window-size 15)
    symmetric=$(integer -symmetric 1)
    weighted=$(integer -distance-weighting 1)
    talk=$(verbosity)

    ((window >= 1 && window <= 255)) || wrong_usage "-window-size needs 1 to 255, not $window"
    shape=(-w "$window")
    ((symmetric > 0)) || shape+=(--left 0)
    ((weighted == 0)) || shape+=(--weight harmonic)
    [[ ! ${given[-memory]+set} ]] || room=(-S "$(memory_share 0.5 $((256 << 10)))")
    use_temp_flag -overflow-file
    keep_from_output /dev/stdin 'standard input'
    keep_from_output "$vocabulary" "-vocab-file ${vocabulary@Q}"

    # The last stage takes this process's place, so that a signal stops the writing.
    exec decode ${talk:+"$talk"} --to glove < <(
        encode ${talk:+"$talk"} --oov drop -V "$vocabulary" |
            pairs ${talk:+"$talk"} "${shape[@]}" "${room[@]}" |
            kmerge ${talk:+"$talk"} "${room[@]}"
    )
}

shuffle_help() {
    cat <<'END'
usage: shuffle [FLAG VALUE]... < RECORDS > SHUFFLED
Puts the records of cooccur in a random order, as GloVe's shuffle does.

  -memory GB       the most memory to take (default 2)
  -array-size N    the same in records; it overrides -memory
  -temp-file PATH  temporary files go to this path's folder
  -seed N          of the order (default 0: from the clock)
  -verbose N       0: errors only; 1: warnings too; 2: and totals (default)
END
}

shuffle() {
    local talk seed size records least=128
    if (($# == 0)) && [[ -c /dev/stdin ]]; then set -- -help; fi
    read_flags "$@"
    given[-memory]=${given[-memory]-2}
    talk=$(verbosity)
    seed=$(seed)
    size=$(memory_share 1 "$least")
    if [[ ${given[-array-size]+set} ]]; then
        records=$(integer -array-size 0)
        size=$((records / 64 > least ? records / 64 : least))K
    fi
    use_temp_flag -temp-file
    keep_from_output /dev/stdin 'standard input'
    exec "${self%/*}/shuffle-records" ${talk:+"$talk"} --seed "$seed" -S "$size"
}

glove_help() {
    cat <<'END'
usage: glove FLAG VALUE...
Trains word vectors on the records of cooccur or shuffle, as GloVe's glove does.

  -input-file FILE        the records (default cooccurrence.shuf.bin)
  -vocab-file FILE        from vocab_count (default vocab.txt)
  -save-file NAME         the result, less .txt or .bin (default vectors)
  -vector-size N          dimensions, 1 to 2000 (default 50)
  -iter N                 epochs (default 25)
  -x-max X                counts from X up have the full weight (default 100)
  -alpha A                a smaller count x weighs (x/X)^A (default 0.75)
  -eta R                  the learning rate (default 0.05)
  -grad-clip X            the largest gradient (default 100)
  -seed N                 of the first values (default 0: from the clock)
  -threads N              (default 8)
  -binary 0|1|2           write text (default), doubles, or both
  -model 0|1|2|3          text has all parameters; the word's vector; that plus the
                          context's (default); or one after the other
  -write-header 0|1       1: text starts with the numbers of words and dimensions
  -checkpoint-every N     also save NAME.001 and so on, every N epochs
  -save-init-param 0|1    1: also save the first values, as NAME.000
  -load-init-param 0|1    1: start from the parameters in a .bin file
  -init-param-file FILE   that file (default vectors.000.bin)
  -save-gradsq 0|1        1: also save the sums of squared gradients
  -gradsq-file NAME       where (default gradsq); it implies -save-gradsq 1
  -load-init-gradsq 0|1   1: start from the sums in a .bin file
  -init-gradsq-file FILE  that file (default gradsq.000.bin)
  -verbose N              0: errors and costs; 1: warnings too; 2: and totals (default)
END
}

# For each file that glove reads or writes, how it is used, as a message says it.
declare -A uses=()

# Prints what is the same for all names and links of a file, and nothing for a device or a pipe.
identity() {
    if [[ -f $1 ]]; then stat -L -c %d:%i -- "$1"; elif [[ ! -e $1 ]]; then readlink -f -- "$1"; fi
}

# require_input FLAG DEFAULT WRITER: gives the flag its default, and fails unless that can be read.
require_input() {
    local path=${given[$1]-$2} file
    given[$1]=$path
    [[ -r $path ]] ||
        fail "${path@Q}: there is no such file that may be read; name the output of $3 with $1"
    keep_from_output "$path" "$1 ${path@Q}"
    file=$(identity "$path")
    [[ ! $file ]] || uses[$file]="$1 reads as ${path@Q}"
}

# require_output FLAG PATH: fails if the file cannot be made, or has another use.
require_output() {
    local file
    require_folder "$2" >/dev/null
    file=$(identity "$2") || return 0
    [[ $file ]] || return 0
    [[ ! ${uses[$file]+set} ]] ||
        fail "$1 would write ${2@Q}, which is the file that ${uses[$file]}; give $1 another name"
    uses[$file]="$1 writes as ${2@Q}"
}

# epochs_in NAME...: prints the epochs whose checkpoints could clash with another file. There may be
# billions of checkpoints, but one can clash only if it exists or another output leads to its name.
epochs_in() {
    local saved path
    for saved; do
        for path in "$saved".{txt,bin} "$saved".[0-9]*.{txt,bin}; do
            echo "$path"
            [[ ! -L $path ]] || readlink -f -- "$path" || true
        done
    done | sed -nE 's/.*\.0*([1-9][0-9]{0,9})\.(txt|bin)$/\1/p' | sort -u
}

# require_outputs FLAG...: checks each file that will be saved under these flags' names, so that a
# mistake shows before the training and not after it.
require_outputs() {
    local binary epochs every epoch flag ending names=() suffixes=() endings=()
    binary=$(integer -binary 0)
    epochs=$(integer -iter 25)
    every=$(integer -checkpoint-every 0)
    ((binary == 1)) || suffixes+=(.txt)
    ((binary == 0)) || suffixes+=(.bin)
    endings=("${suffixes[@]}")
    if is_on -save-init-param; then
        endings+=(.000.bin)
        ((binary == 1)) || endings+=(.000.txt)
    fi
    for flag; do names+=("${given[$flag]}"); done
    for epoch in $(LC_ALL=C epochs_in "${names[@]}"); do
        ((every > 0 && epoch <= epochs && epoch % every == 0)) || continue
        endings+=("${suffixes[@]/#/$(printf .%03d "$epoch")}")
    done
    for flag; do
        for ending in "${endings[@]}"; do require_output "$flag" "${given[$flag]}$ending"; done
    done
}

glove() {
    local talk threads flag options=() stage=()
    (($#)) || set -- -help
    read_flags "$@"
    talk=$(verbosity)
    threads=$(integer -threads 8)
    ((threads >= 1 && threads <= 1024)) || wrong_usage "-threads needs 1 to 1024, not $threads"
    stage=(-j "$threads" ${talk:+"$talk"})
    options=(--seed "$(seed)")
    export COOC_TEMP_FLAG=TMPDIR
    require_input -vocab-file vocab.txt vocab_count
    require_input -input-file cooccurrence.shuf.bin 'cooccur or shuffle'
    given[-save-file]=${given[-save-file]-vectors}
    for flag in -{vector-size,iter,x-max,alpha,eta,grad-clip,binary,model} \
        -{checkpoint-every,input-file,save-file}; do
        [[ ! ${given[$flag]+set} ]] || options+=("-$flag=${given[$flag]}")
    done
    for flag in -write-header -save-init-param; do
        if is_on $flag; then options+=("-$flag"); fi
    done
    if is_on -load-init-param; then
        require_input -init-param-file vectors.000.bin 'an earlier glove'
        options+=("--init-param-file=${given[-init-param-file]}")
    fi
    if is_on -load-init-gradsq; then
        require_input -init-gradsq-file gradsq.000.bin 'an earlier glove'
        options+=("--init-gradsq-file=${given[-init-gradsq-file]}")
    fi
    if is_on -save-gradsq || [[ ${given[-gradsq-file]+set} ]]; then
        given[-gradsq-file]=${given[-gradsq-file]-gradsq}
        options+=("--gradsq-file=${given[-gradsq-file]}")
    fi
    require_outputs -save-file ${given[-gradsq-file]+-gradsq-file}

    # The last stage takes this process's place, so that a signal stops the training.
    exec "${self%/*}/train-counts" "${stage[@]}" "${options[@]}" < <(
        tally "${stage[@]}" --from glove -V "${given[-vocab-file]}" -- "${given[-input-file]}" |
            kmerge "${stage[@]}"
    )
}

case $name in
vocab_count) vocab_count "$@" ;;
cooccur) cooccur "$@" ;;
shuffle) shuffle "$@" ;;
glove) glove "$@" ;;
*) wrong_usage "this script must be named vocab_count, cooccur, shuffle or glove" ;;
esac
