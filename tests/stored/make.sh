#!/usr/bin/env bash
# make.sh RELEASE: how that release's files beside this script were made, by its programs on the PATH.
#
# They stand for what users have on disk, so once a release is out its files are never made again.
# A file's name starts with its format version.
set -euo pipefail
cd "$(dirname "$0")"

encoded() {
    local text=$1
    shift
    printf %b "$text" | encode -q -V <(printf '%s\n' a b c d) "$@"
}

of_0.1() {
    encoded 'a x b\n\nd c\n' --oov gap >v1-gaps.ids

    # Segments of a few tokens give a run each.
    encoded 'a b a b a b a b a b a b c d\n' | COOC_SEGMENT=4 pairs --device cpu -w 1 >v1-several.runs

    encoded 'a b a c\nb c d\n' | pairs -w 1 | kmerge >v1-flat.counts
    encoded 'a b c d\n' | pairs -w 3 --left 0 --weight harmonic | kmerge >v1-harmonic.counts
    encoded 'a b a\n' | pairs --left 1 --right 2 --positional | kmerge >v1-positional.counts

    encoded 'a a b\nx\n' --oov gap | pairs --boolean 2 | kmerge >v1-boolean.counts

    printf '%s\n' 'eat obj:café 9223372036854775807.5' 'eat subj:cat 1' 'nap subj:cat 0.5' |
        tally -V <(printf '%s\n' eat nap) --context-vocab <(printf '%s\n' subj:cat obj:café) \
            --denominator 2 | kmerge >v1-contexts.counts

    pmi --base 2 --shift 2 v1-flat.counts >v1-pmi.scores

    printf '%s\n' 'eat nap 9' 'nap eat -4' | tally --scores -V <(printf '%s\n' eat nap café) |
        svd -k 3 >v1-svd.vectors

    # Windows that no text has.
    encoded 'a b\na b\nx\n' --oov gap | pairs --boolean 2 |
        kmerge - --subtract <(encoded 'a\n' --oov gap | pairs --boolean 2) >v1-impossible.counts

    # Two days of a rolling corpus, and their sum.
    encoded 'a b\n' | pairs | kmerge >v1-monday.counts
    encoded 'b c d\n' | pairs | kmerge >v1-tuesday.counts
    kmerge v1-monday.counts v1-tuesday.counts >v1-month.counts
}

of_0.2() {
    encoded 'a b x a\nc\n' | COOC_SEGMENT=3 pairs --device cpu --left 0 --right 2 >v2-frequencies.runs
    kmerge v2-frequencies.runs >v1-frequencies.counts
    subset --columns <(echo b) v1-frequencies.counts >v1-frequencies-columns.counts
    pmi v1-frequencies.counts >v1-frequencies.scores
    svd -k 1 v1-frequencies.counts >v1-frequencies.vectors
}

"of_$1"
