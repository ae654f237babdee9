// Transposes a sparse matrix on the card, by a stable sort: the result is csr_transpose()'s.
#ifndef COOC_SVD_GPU_TRANSPOSE_CUH
#define COOC_SVD_GPU_TRANSPOSE_CUH

#include "common/gpu/device_cells.cuh"

// Takes a matrix and its cells on the card. Fills `to`, and the host's `starts` of its rows; or
// returns false if that needs more than `room` bytes, or more than the card has left, or if
// the cells are too many for this version of CUDA to sort.
[[nodiscard]] bool transpose_on_card(const csr &matrix, CellsView cells, size_t room,
                                     const Staging &staging, DeviceArray<csr_cell> &to,
                                     std::vector<uint64_t> &starts);

#endif
