// An array of cells for kernels to read. As much as fits is kept on the card, and the rest in host
// memory, which kernels read across the bus. Some systems, such as WSL2, may refuse to map the
// rest. The view's `on_host` is then null, and the caller must copy those cells to the card itself.
#ifndef COOC_GPU_DEVICE_CELLS_CUH
#define COOC_GPU_DEVICE_CELLS_CUH

#include "common/gpu/staging.cuh"

extern "C" {
#include "common/linalg/csr.h"
}

// For kernels.
struct CellsView {
    const csr_cell *on_card, *on_host;
    uint64_t resident;

    // Cells are read once, so they need not displace anything in the cache.
    __device__ csr_cell operator[](uint64_t i) const {
        uint2 bits =
            __ldcs(reinterpret_cast<const uint2 *>((i < resident ? on_card : on_host) + i));
        return {bits.x, __uint_as_float(bits.y)};
    }
};

class DeviceCells {
  public:
    ~DeviceCells();

    // Borrows the cells, which start on a page and must not change. Takes at most `room` bytes of
    // the card, and returns how many.
    size_t place(const csr_cell *cells, uint64_t count, size_t room, const Staging &staging);

    // Takes over cells that are on the card already.
    void adopt(DeviceArray<csr_cell> &cells) {
        resident_.swap(cells);
        view_ = {resident_.data(), nullptr, resident_.size()};
    }

    CellsView view() const { return view_; }

  private:
    DeviceArray<csr_cell> resident_;
    void *pinned_ = nullptr;
    CellsView view_{};
};

#endif
