#include "common/gpu/device_cells.cuh"

extern "C" {
#include "common/os/budget.h"
}

// The part in host memory starts on a page, whatever the size of pages.
constexpr size_t STEP_CELLS = 64 * KIB / sizeof(csr_cell);

size_t DeviceCells::place(const csr_cell *cells, uint64_t count, size_t room,
                          const Staging &staging) {
    uint64_t resident = min64(count, room / sizeof *cells);
    for (;; resident -= divide_up(resident, 8)) { // another process may have taken some of the room
        if (resident < count) resident -= resident % STEP_CELLS;
        if (!resident || resident_.allocate(resident)) break;
    }
    staging.upload(resident_.data(), cells, resident * sizeof *cells);
    view_ = {resident_.data(), nullptr, resident};

    if (resident < count) {
        size_t bytes = (count - resident) * sizeof *cells;
        char size[SIZE_TEXT];
        note("%s of cells have no room on the GPU, and are read from host memory",
             size_text(size, bytes));
        auto *rest = const_cast<csr_cell *>(cells + resident);
        csr_cell *mapped;
        if (cudaHostRegister(rest, bytes, cudaHostRegisterMapped) == cudaSuccess) pinned_ = rest;
        if (pinned_ && cudaHostGetDevicePointer(&mapped, rest, 0) == cudaSuccess) {
            view_.on_host = mapped - resident;
        } else {
            cudaGetLastError();
            note(
                "the system does not let the GPU read them in place, so they are copied each time");
        }
    }
    return resident * sizeof *cells;
}

DeviceCells::~DeviceCells() {
    if (pinned_) CUDA(cudaHostUnregister(pinned_));
}
