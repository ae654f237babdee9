#include "pairs/gpu/window_keys.cuh"

#include <algorithm>

std::vector<Pass> plan_passes(const struct window &window, const KeyLayout &layout) {
    std::vector<int> offsets;
    for (int distance = 1; distance <= window.reach; distance++) {
        if (window_weight(&window, -distance)) offsets.push_back(-distance);
        if (window_weight(&window, distance) && !window.symmetric) offsets.push_back(distance);
    }

    size_t most = size_t{1} << std::min(Pass::MOST_TAG_BITS, 64 - layout.cell_bits);
    std::vector<Pass> passes(divide_up(offsets.size(), most), Pass{});
    for (size_t i = 0; i < offsets.size(); i++) {
        Pass &pass = passes[i / most];
        int tag = pass.count++;
        pass.offset[tag] = static_cast<int16_t>(offsets[i]);
        pass.place[tag] = static_cast<uint16_t>(window_place(&window, offsets[i]));
        pass.weight[tag] = window_weight(&window, offsets[i]);
        if (pass.tag_bits || pass.weight[tag] != pass.weight[0])
            pass.tag_bits = static_cast<int>(bit_width(static_cast<uint64_t>(tag)));
    }
    return passes;
}

static __global__ void pair_ids(PairSink sink, const uint32_t *ids, size_t count,
                                const __grid_constant__ Pass pass) {
    size_t i = thread_number();
    const uint32_t later = i < count ? ids[i] : ID_BREAK;
    sink.take([&](auto visit) {
        if (later < ID_FIRST_WORD) return;
        const uint32_t *back = ids + i;
        for (int tag = 0, distance = 0; tag < pass.count; tag++) {
            int offset = pass.offset[tag];
            for (; distance < abs(offset); distance++)
                if (*--back == ID_BREAK) return;
            uint32_t earlier = *back;
            if (earlier == ID_GAP) continue;
            bool word_is_later = sink.layout.symmetric ? later < earlier : offset < 0;
            uint32_t row = (word_is_later ? later : earlier) - ID_FIRST_WORD;
            uint32_t context = (word_is_later ? earlier : later) - ID_FIRST_WORD;
            visit(row, context * sink.layout.span + pass.place[tag], pass.weight[tag],
                  static_cast<unsigned>(tag));
        }
    });
}

void find_pairs(const PairSink &sink, const uint32_t *ids, size_t count, const Pass &pass) {
    pair_ids<<<blocks_for(count), BLOCK_THREADS>>>(sink, ids, count, pass);
    check_launch("pair_ids");
}
