#!/bin/bash
# same_neighbours.sh VECTORS PERCENT < PAIRS: asks nearest about every 400th word, and prints how many
# of its answers the lines of PAIRS lack. Fails if that is more than PERCENT of them.
set -euo pipefail

mapfile -t words < <(decode --to rows "$1" | sed -n '1~400p')
awk -F '\t' -v allowed="$2" '
    NR == FNR { wanted[$1, $2]; missing = ++all; next }
    ($1, $2) in wanted { missing-- }
    END {
        print missing + 0 " of " all + 0 " sampled neighbours missed"
        if (!all || 100 * missing > allowed * all) {
            print "neighbours are missing" > "/dev/stderr"
            exit 1
        }
    }' <(nearest -q -- "$1" "${words[@]}") -
