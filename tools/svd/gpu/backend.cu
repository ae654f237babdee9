// The GPU back end. The bases get the card's memory first, since smaller bases need more products.
// The matrix's cells get what is left.
#include "tools/svd/gpu/block_products.cuh"
#include "tools/svd/gpu/sparse_product.cuh"

#include <memory>

namespace {

struct HostMatrix : csr {
    HostMatrix() : csr{} {}
    ~HostMatrix() { csr_free(this); }
};

class Gpu : public backend {
  public:
    explicit Gpu(const shape &shape) : backend{}, shape_(shape) {
        for (side side : {LEFT, RIGHT}) lengths[side] = padded_length(&shape, side);
    }

    ~Gpu() {
        for (side side : {LEFT, RIGHT}) pages_unmap(fetched_[side], fetched_bytes(side));
    }

    bool open(card *card);
    void place(const csr &matrix);
    void multiply_block(side side, size_t to, size_t from);
    void project_on(span vectors, size_t block, double *products);
    void subtract_from(span vectors, size_t block, const float *weights);
    void rotate_vectors(span vectors, size_t kept, const float *weights);
    const float *download(side side);

    Blocks blocks(span vectors) const {
        size_t length = lengths[vectors.side];
        return {bases_[vectors.side].data() + vectors.first * length, length, vectors.count};
    }

  private:
    float *block_at(side side, size_t block) const { return blocks({side, block, BLOCK}).values; }
    size_t fetched_bytes(side side) const {
        return round_up(shape_.dimensions, BLOCK) * lengths[side] * sizeof(float);
    }
    size_t scratch_floats() const;
    size_t bytes_without_cells() const;
    bool allocate();
    const float *upload(const float *weights, size_t count);

    shape shape_;
    size_t room_ = 0; // for cells
    Staging staging_;
    HostMatrix transpose_; // if the card has no room to make it
    SparseMatrix matrices_[2];
    DeviceArray<float> bases_[2], scratch_, weights_;
    DeviceArray<double> products_;
    void *fetched_[2] = {};
};

size_t Gpu::scratch_floats() const {
    size_t pieces =
        SparseMatrix::most_pieces(max64(shape_.sizes[LEFT], shape_.sizes[RIGHT]), shape_.cells);
    return max64(pieces * BLOCK, block_scratch_floats(capacity));
}

size_t Gpu::bytes_without_cells() const {
    size_t floats = capacity * (lengths[LEFT] + lengths[RIGHT] + capacity) + scratch_floats();
    return floats * sizeof(float) + capacity * BLOCK * sizeof(double) +
           SparseMatrix::bytes(shape_.sizes[LEFT], shape_.cells) +
           SparseMatrix::bytes(shape_.sizes[RIGHT], shape_.cells);
}

bool Gpu::allocate() {
    for (side side : {LEFT, RIGHT})
        if (!bases_[side].allocate(capacity * lengths[side]) ||
            !matrices_[side].allocate(shape_.sizes[side], shape_.cells))
            return false;
    return scratch_.allocate(scratch_floats()) && weights_.allocate(capacity * capacity) &&
           products_.allocate(capacity * BLOCK);
}

bool Gpu::open(card *card) {
    if (!staging_.open(shape_.threads, card)) return false;
    for (capacity = shape_.most_capacity; capacity >= shape_.least_capacity; capacity -= BLOCK) {
        card->least_bytes = bytes_without_cells();
        if (card->least_bytes > card->bytes || !allocate()) continue;
        room_ = card->bytes - card->least_bytes;
        return true;
    }
    return false;
}

void Gpu::place(const csr &matrix) {
    room_ -= matrices_[LEFT].place(matrix, room_, staging_);
    if (matrices_[RIGHT].transpose(matrix, matrices_[LEFT], room_, staging_)) return;
    note("the matrix is too large to transpose on the GPU, so the host does that");
    static_cast<csr &>(transpose_) = csr_transpose(&matrix, shape_.threads);
    matrices_[RIGHT].place(transpose_, room_, staging_);
}

// `weights` may be reused once this returns. On the card, the copy waits for earlier kernels.
const float *Gpu::upload(const float *weights, size_t count) {
    CUDA(
        cudaMemcpyAsync(weights_.data(), weights, count * sizeof *weights, cudaMemcpyHostToDevice));
    return weights_.data();
}

void Gpu::multiply_block(side side, size_t to, size_t from) {
    matrices_[side].multiply(block_at(other_side(side), from), block_at(side, to), lengths[side],
                             scratch_.data(), staging_);
}

void Gpu::project_on(span vectors, size_t block, double *products) {
    project_block(blocks(vectors), block_at(vectors.side, block), products_.data(),
                  scratch_.data());
    CUDA(cudaMemcpyAsync(products, products_.data(), vectors.count * BLOCK * sizeof *products,
                         cudaMemcpyDeviceToHost));
    CUDA(cudaStreamSynchronize(nullptr));
}

void Gpu::subtract_from(span vectors, size_t block, const float *weights) {
    subtract_from_block(blocks(vectors), block_at(vectors.side, block),
                        upload(weights, vectors.count * BLOCK));
}

void Gpu::rotate_vectors(span vectors, size_t kept, const float *weights) {
    rotate_blocks(blocks(vectors), kept, upload(weights, vectors.count * kept), scratch_);
}

const float *Gpu::download(side side) {
    CUDA(cudaStreamSynchronize(nullptr));
    fetched_[side] = pages_map(fetched_bytes(side));
    staging_.download(fetched_[side], bases_[side].data(), fetched_bytes(side));
    return static_cast<const float *>(fetched_[side]);
}

Gpu &gpu_of(backend *self) { return *static_cast<Gpu *>(self); }

} // namespace

void *gpu_open(const void *shape, struct card *card) {
    return without_exceptions([&]() -> backend * {
        auto gpu = std::make_unique<Gpu>(*static_cast<const struct shape *>(shape));
        if (!gpu->open(card)) return nullptr;
        gpu->start = [](backend *self, const csr *matrix) {
            without_exceptions([&] { gpu_of(self).place(*matrix); });
        };
        gpu->multiply = [](backend *self, auto... given) { gpu_of(self).multiply_block(given...); };
        gpu->project = [](backend *self, auto... given) { gpu_of(self).project_on(given...); };
        gpu->subtract = [](backend *self, auto... given) { gpu_of(self).subtract_from(given...); };
        gpu->rotate = [](backend *self, auto... given) { gpu_of(self).rotate_vectors(given...); };
        gpu->randomise = [](backend *self, side side, size_t block, uint32_t which, uint64_t seed) {
            randomise_block(gpu_of(self).blocks({side, block, BLOCK}), which, seed);
        };
        gpu->fetch = [](backend *self, side side) { return gpu_of(self).download(side); };
        gpu->close = [](backend *self) { delete &gpu_of(self); };
        return gpu.release();
    });
}
