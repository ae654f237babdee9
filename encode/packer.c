#include "encode/packer.h"

#include "common/format/id_frame.h"

struct packer packer_start(const struct encoder *encoder, struct buffer *frames, size_t blocks) {
    if (blocks > 1) output_prepare(writer_output(encoder->writer), frames);
    return (struct packer){.encoder = encoder, .frames = frames};
}

void packer_add(struct packer *packer, struct stretch block) {
    if (packer->encoder->sampler || packer->encoder->finder)
        packer->stretches[packer->waiting++] = block;
    else
        ids_pack(packer->frames, block.ids, block.count);
}

void packer_finish(struct packer *packer, const struct worker *worker) {
    const struct encoder *encoder = packer->encoder;
    if (encoder->finder) {
        find_terms(encoder->finder, worker, packer->stretches, packer->waiting, packer->frames);
        return;
    }
    if (encoder->sampler)
        subsample(encoder->sampler, worker->ticket, packer->stretches, packer->waiting);
    for (size_t i = 0; i < packer->waiting; i++)
        ids_pack(packer->frames, packer->stretches[i].ids, packer->stretches[i].count);
}
