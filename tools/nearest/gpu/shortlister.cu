// Holds the vectors on the card, and brings back each block's shortlists.
#include "common/gpu/staging.cuh"
#include "tools/nearest/gpu/kernels.cuh"

#include <memory>

namespace {

class Gpu : public shortlister {
  public:
    explicit Gpu(const shortlist_job &job)
        : shortlister{}, job_(job), rows_(round_up(max64(job.rows, 1), BLOCK_WORDS)),
          dimensions_(round_up(job.dimensions, TILE)) {}

    bool open(card *card);
    void upload(const held_vectors &vectors);
    void find_block(uint32_t first_row, shortlists *shortlists);

  private:
    Units units() const { return {halves_.data(), rows_, dimensions_}; }

    shortlist_job job_;
    size_t rows_, dimensions_; // with padding
    Staging staging_;
    DeviceArray<__half> halves_;
    DeviceArray<float> floats_; // the vectors as they arrive, and then a block's cosines
    DeviceArray<double> lengths_;
    DeviceArray<Listing> listing_;
    DeviceArray<uint32_t> listed_rows_;
};

bool Gpu::open(card *card) {
    size_t halves = rows_ * dimensions_, floats = rows_ * max64(dimensions_, BLOCK_WORDS);
    size_t listed = size_t{BLOCK_WORDS} * LONGEST_SHORTLIST;
    card->least_bytes = halves * sizeof(__half) + floats * sizeof(float) + rows_ * sizeof(double) +
                        sizeof(Listing) + listed * sizeof(uint32_t);
    return card->least_bytes <= card->bytes && staging_.open(job_.threads, card) &&
           halves_.allocate(halves) && floats_.allocate(floats) && lengths_.allocate(rows_) &&
           listing_.allocate(1) && listed_rows_.allocate(listed);
}

void Gpu::upload(const held_vectors &vectors) {
    size_t count = vectors.count;
    staging_.upload(floats_.data(), vectors.values, count * vectors.dimensions * sizeof(float));
    staging_.upload(lengths_.data(), vectors.lengths, count * sizeof(double));
    make_units(units(), {vectors.count, vectors.dimensions, floats_.data(), lengths_.data()});
}

void Gpu::find_block(uint32_t first_row, shortlists *shortlists) {
    CUDA(cudaMemsetAsync(listing_.data(), 0, sizeof(Listing)));
    multiply_block(units(), first_row, floats_.data());
    list_block(units(), floats_.data(), job_.top, listing_.data(), listed_rows_.data());

    Listing listing = fetch(listing_.data());
    memcpy(shortlists->of_word, listing.of_word, sizeof listing.of_word);
    size_t bytes = listing.used * sizeof(uint32_t);
    shortlists->rows.size = 0;
    if (!bytes) return;
    CUDA(cudaMemcpy(buffer_room(&shortlists->rows, bytes), listed_rows_.data(), bytes,
                    cudaMemcpyDeviceToHost));
    shortlists->rows.size = bytes;
}

Gpu &gpu_of(shortlister *self) { return *static_cast<Gpu *>(self); }

} // namespace

void *gpu_open(const void *job, struct card *card) {
    return without_exceptions([&]() -> shortlister * {
        auto gpu = std::make_unique<Gpu>(*static_cast<const shortlist_job *>(job));
        if (!gpu->open(card)) return nullptr;
        gpu->load = [](shortlister *self, const held_vectors *all) { gpu_of(self).upload(*all); };
        gpu->find = [](shortlister *self, auto... given) { gpu_of(self).find_block(given...); };
        gpu->close = [](shortlister *self) { delete &gpu_of(self); };
        return gpu.release();
    });
}
