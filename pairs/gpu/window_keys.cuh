// Finds the pairs in the windows of a segment.
#ifndef COOC_PAIRS_GPU_WINDOW_KEYS_CUH
#define COOC_PAIRS_GPU_WINDOW_KEYS_CUH

#include "pairs/gpu/dense_cells.cuh"

#include <vector>

std::vector<Pass> plan_passes(const struct window &window, const KeyLayout &layout);

// Gives the sink up to pass.count pairs for each id: those of which it is the later token. The
// window's reach of ids lies before `ids`.
void find_pairs(const PairSink &sink, const uint32_t *ids, size_t count, const Pass &pass);

#endif
