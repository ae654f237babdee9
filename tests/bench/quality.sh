#!/bin/bash
# quality.sh LOG [SET...] < VECTORS: prints the last cost in a trainer's log, and the score on each
# test set. Fails if the vectors are not whole, or the cost has not fallen.
set -euo pipefail

log=$1
shift
if (($#)); then
    scores=$(evaluate - "$@" | tail -n +2 | cut -f 3 | xargs)
else
    decode --check
fi
awk -v scores="${scores:+; scores $scores}" '
    /, cost/ { last = $NF; if (!epochs++) first = last }
    END {
        if (last + 0 < first + 0) print "cost " last scores
        else { print "the cost has not fallen" > "/dev/stderr"; exit 1 }
    }' "$log"
