// The GPU back end keeps both models on the card, with as many rounds as fit. Each other round is
// uploaded to one of two buffers, while the round before it is trained on.
#include "common/gpu/staging.cuh"
#include "tools/train/gpu/steps.cuh"

#include <memory>

namespace {

class DeviceModel {
  public:
    [[nodiscard]] bool allocate(const model &shape) {
        view_ = model_shape(shape.sizes[WORDS], shape.sizes[CONTEXTS], shape.dimensions);
        for (side side : {WORDS, CONTEXTS}) {
            if (!vectors_[side].allocate(shape.sizes[side] * shape.stride) ||
                !scalars_[side].allocate(shape.sizes[side]))
                return false;
            view_.vectors[side] = vectors_[side].data();
            view_.scalars[side] = scalars_[side].data();
        }
        return true;
    }

    // Calls copy(on the card, on the host, bytes).
    template <class Copy> void for_each_array(const model &host, Copy copy) const {
        for (side side : {WORDS, CONTEXTS}) {
            copy(view_.vectors[side], host.vectors[side], vectors_[side].size() * sizeof(float));
            copy(view_.scalars[side], host.scalars[side], scalars_[side].size() * sizeof(scalars));
        }
    }

    const model &view() const { return view_; }

  private:
    model view_{};
    DeviceArray<float> vectors_[2];
    DeviceArray<scalars> scalars_[2];
};

class Gpu : public backend {
  public:
    explicit Gpu(const task &task) : backend{}, task_(task) {}
    ~Gpu();

    bool open(card *card);
    void train_round(size_t round);
    void download_costs();
    void download_model();

  private:
    void start();

    const task &task_;
    size_t round_bytes_ = 0, room_ = 0;
    size_t resident_rounds_ = 0, rounds_done_ = 0; // the resident ones are the first
    Staging staging_;
    DeviceModel models_[2];
    DeviceArray<float> costs_;
    DeviceArray<char> resident_, buffers_;
    cudaEvent_t was_trained_[2] = {}; // the round in each buffer
    buffer from_disk_{};
};

Gpu::~Gpu() {
    for (cudaEvent_t event : was_trained_)
        if (event) CUDA(cudaEventDestroy(event));
    buffer_free(&from_disk_);
}

bool Gpu::open(card *card) {
    const model &shape = task_.model;
    round_bytes_ = round_bytes(&task_.rounds);
    card->least_bytes =
        2 * (model_bytes(&shape) + round_bytes_) + shape.sizes[WORDS] * sizeof(float);
    if (card->least_bytes > card->bytes || !staging_.open(task_.threads, card) ||
        !models_[0].allocate(shape) || !models_[1].allocate(shape) ||
        !costs_.allocate(shape.sizes[WORDS]) || !buffers_.allocate(2 * round_bytes_))
        return false;
    room_ = card->bytes - card->least_bytes;
    for (cudaEvent_t &event : was_trained_)
        CUDA(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    return true;
}

void Gpu::start() {
    models_[0].for_each_array(task_.model, [&](void *card, void *host, size_t bytes) {
        staging_.upload(card, host, bytes);
    });
    CUDA(cudaMemsetAsync(costs_.data(), 0, costs_.size() * sizeof(float)));

    // Another process may have taken some of the room.
    size_t count = task_.rounds.count;
    resident_rounds_ = min64(count, room_ / round_bytes_);
    while (resident_rounds_ && !resident_.allocate(resident_rounds_ * round_bytes_))
        resident_rounds_--;
    if (resident_rounds_ < count)
        note("%zu of %zu rounds of cells have no room on the GPU, and are streamed",
             count - resident_rounds_, count);
}

void Gpu::train_round(size_t round) {
    if (!rounds_done_) start();
    const rounds *rounds = &task_.rounds;
    size_t parity = rounds_done_ % 2;
    bool is_resident = round < resident_rounds_;
    char *bytes = is_resident ? resident_.data() + round * round_bytes_
                              : buffers_.data() + parity * round_bytes_;
    if (!is_resident) CUDA(cudaEventSynchronize(was_trained_[parity]));
    if (!is_resident || rounds_done_ < rounds->count)
        staging_.upload(bytes, round_fetch(rounds, round, &from_disk_), round_bytes_);

    launch_steps({task_.rule,
                  models_[parity].view(),
                  models_[1 - parity].view(),
                  {round_view(rounds, WORDS, bytes), round_view(rounds, CONTEXTS, bytes)},
                  costs_.data()});
    if (!is_resident) CUDA(cudaEventRecord(was_trained_[parity]));
    rounds_done_++;
}

void Gpu::download_costs() {
    size_t bytes = costs_.size() * sizeof(float);
    CUDA(cudaStreamSynchronize(nullptr));
    staging_.download(task_.costs, costs_.data(), bytes);
    CUDA(cudaMemsetAsync(costs_.data(), 0, bytes));
}

void Gpu::download_model() {
    if (!rounds_done_) return;
    models_[rounds_done_ % 2].for_each_array(
        task_.model,
        [&](void *card, void *host, size_t bytes) { staging_.download(host, card, bytes); });
}

Gpu &gpu_of(backend *self) { return *static_cast<Gpu *>(self); }

} // namespace

void *gpu_open(const void *task, struct card *card) {
    return without_exceptions([&]() -> backend * {
        auto gpu = std::make_unique<Gpu>(*static_cast<const struct task *>(task));
        if (!gpu->open(card)) return nullptr;
        gpu->train = [](backend *self, size_t round) {
            without_exceptions([&] { gpu_of(self).train_round(round); });
        };
        gpu->fetch_costs = [](backend *self) { gpu_of(self).download_costs(); };
        gpu->fetch_model = [](backend *self) { gpu_of(self).download_model(); };
        gpu->close = [](backend *self) { delete &gpu_of(self); };
        return gpu.release();
    });
}
