#include "pairs/gpu/window_keys.cuh"

#include <algorithm>

KeyLayout::KeyLayout(const struct window &window, const struct header &header)
    : rows(header.rows.count), columns(header_columns(&header)), span(window.span),
      column_bits(static_cast<int>(bit_width(columns))),
      cell_bits(static_cast<int>(bit_width(rows | 1)) + column_bits), symmetric(window.symmetric),
      is_boolean(window.boolean) {}

std::vector<Pass> plan_passes(const struct window &window, const KeyLayout &layout) {
    std::vector<int> offsets;
    for (int distance = 1; distance <= window.reach; distance++) {
        if (window_weight(&window, -distance)) offsets.push_back(-distance);
        if (window_weight(&window, distance) && !window.symmetric) offsets.push_back(distance);
    }

    size_t most = size_t{1} << std::min(Pass::MOST_TAG_BITS, 64 - layout.cell_bits);
    std::vector<Pass> passes((offsets.size() + most - 1) / most, Pass{});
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

static __global__ void fill_keys(u64 *keys, const uint32_t *ids, size_t count, KeyLayout layout,
                                 const __grid_constant__ Pass pass) {
    size_t i = thread_number();
    if (i >= count) return;
    const uint32_t later = ids[i], *back = ids + i;
    uint32_t earlier = later;
    for (int tag = 0, distance = 0; tag < pass.count; tag++) {
        // Once at a break, `earlier` stays there.
        int offset = pass.offset[tag];
        for (; distance < abs(offset) && earlier != ID_BREAK; distance++) earlier = *--back;

        u64 key = 0;
        if (earlier >= ID_FIRST_WORD && later >= ID_FIRST_WORD) {
            bool word_is_later = layout.symmetric ? later < earlier : offset < 0;
            u64 row = (word_is_later ? later : earlier) - ID_FIRST_WORD;
            u64 context = (word_is_later ? earlier : later) - ID_FIRST_WORD;
            key = layout.cell(row, context * layout.span + pass.place[tag]);
            if (pass.tag_bits) key = key << pass.tag_bits | static_cast<u64>(tag);
        }
        keys[static_cast<size_t>(tag) * count + i] = key;
    }
}

void make_keys(u64 *keys, const uint32_t *ids, size_t count, const KeyLayout &layout,
               const Pass &pass) {
    fill_keys<<<blocks_for(count), BLOCK_THREADS>>>(keys, ids, count, layout, pass);
    check_launch("fill_keys");
}
