#include "common/compare/sides.h"

#include <stdlib.h>

static bool is_standard_input(const char *path) { return path && strcmp(path, "-") == 0; }

static void add_side(struct side_files *files, const struct sides *sides, enum side side) {
    struct paths operands = sides->operands[side];
    inputs_check(operands);
    struct sources named = {0};
    sources_name(&named, &(struct text_options){operands.at, operands.count,
                                                .files_from = sides->files_from[side]});
    if (!named.count)
        fail(input_name(sides->files_from[side]),
             "it names no files; check the command that made it");

    files->paths = reallocate(files->paths, files->count + named.count, sizeof *files->paths);
    for (size_t i = 0; i < named.count; i++)
        files->paths[files->count++] = (char *)named.items[i].path;
    files->listed_names[side] = named.names;
    named.names = (struct buffer){0};
    sources_free(&named);
}

static void refuse_shared_standard_input(size_t uses) {
    if (uses > 1) fail_usage("standard input can be read only once; name a file for the others");
}

struct side_files side_files_list(const struct sides *sides, const char *other_input) {
    size_t uses = is_standard_input(other_input);
    for (enum side side = FIRST_SIDE; side < SIDES; side++)
        uses += is_standard_input(sides->files_from[side]);
    refuse_shared_standard_input(uses);

    struct side_files files = {0};
    add_side(&files, sides, FIRST_SIDE);
    files.first_side_count = files.count;
    add_side(&files, sides, SECOND_SIDE);
    for (size_t i = 0; i < files.count; i++) uses += is_standard_input(files.paths[i]);
    refuse_shared_standard_input(uses);
    return files;
}

void side_files_free(struct side_files *files) {
    free(files->paths);
    for (enum side side = FIRST_SIDE; side < SIDES; side++) buffer_free(&files->listed_names[side]);
}
