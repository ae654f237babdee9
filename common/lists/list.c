#include "common/lists/list.h"

#include "common/text/block_filling.h"

#include <stdlib.h>

static bool load_block(struct list *list, struct text_block *block) {
    if (!text_take(list->text, block)) return false;
    text_load(list->text, block);
    return true;
}

/* Loads every line that starts in the first TEXT_BLOCK_BYTES, which is as far as a sample goes. A
 * pipe's first block may end before the last of them. */
static struct word load_start(struct list *list) {
    struct text_block *block = &list->block, next = {0};
    block_clear(block);
    while (block->size <= TEXT_BLOCK_BYTES && load_block(list, &next)) {
        memcpy(block_room(block, next.size), next.data, next.size);
        block->size += next.size;
    }
    text_block_free(&next);
    block_pad(block);
    return (struct word){block->data, block->size};
}

struct list *list_open(const char *path, struct list_rules rules) {
    struct list *list = allocate_zeroed(1, sizeof *list);
    char *paths[] = {(char *)path};
    list->rules = rules;
    list->text = text_open(&(struct text_options){.paths = paths,
                                                  .path_count = 1,
                                                  .unit = TEXT_LINES,
                                                  .no_progress = true,
                                                  .trims_spaces = !rules.is_written_by_cooc});
    list->name = text_name(list->text, 0);
    struct word lines = load_start(list);
    layout_find(&list->layout, &lines, &rules, list->name);
    list->rows.row.line = list->layout.skipped_lines;
    rows_start(&list->rows, lines, list->layout.dialect, &rules);
    return list;
}

struct row *list_next(struct list *list) {
    struct text_block *block = &list->block;
    for (struct row *row = &list->rows.row;;) {
        while (!rows_next(&list->rows)) {
            if (!load_block(list, block)) return NULL;
            rows_start(&list->rows, (struct word){block->data, block->size}, list->layout.dialect,
                       &list->rules);
        }
        if (!list->columns.count || row_select(row, &list->columns)) return row;
    }
}

void list_close(struct list *list) {
    text_close(list->text);
    text_block_free(&list->block);
    row_free(&list->rows.row);
    layout_free(&list->layout);
    free(list);
}
