#include "pairs/backend.h"

void run_totals_open(const struct task *task, struct sums *sums, struct frequencies *frequencies) {
    uint32_t words = task->header->rows.count, columns = header_columns(task->header);
    sum_list_widen(&frequencies->rows, words);
    sums_widen(sums, words, columns);
    if (task->window->boolean) {
        sum_list_widen(&sums->diagonal, words);
    } else {
        sum_list_widen(&sums->full_rows, words);
        sum_list_widen(&sums->full_columns, columns);
    }
}

size_t run_totals_bytes(const struct window *window, uint32_t words) {
    return sum_list_bytes(words * (window->boolean ? 4 : 3 + 2 * (size_t)window->span));
}
