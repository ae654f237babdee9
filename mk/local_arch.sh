#!/bin/sh
# local_arch.sh ARCH...: prints those of the CUDA architectures that this machine's cards need. For
# each card, that is the newest one that is no newer than the card.
set -eu

nvidia-smi --list-gpus 2>/dev/null | grep -q '^GPU ' || exit 0

# Older drivers do not report a card's compute capability, so any of them may be needed.
cards=$(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | tr -d .)
if printf '%s\n' "$cards" | grep -qvx '[0-9][0-9]*'; then
    echo "$@"
    exit 0
fi

for card in $cards; do
    printf '%s\n' "$@" | sort -n | awk -v card="$card" '$1 <= card' | tail -n 1
done | sort -nu
