/* The rows that one pass over the file compares all others with, each scaled to length 1.
 *
 * They are laid out by column, so that a cell of the file meets only the rows that share it. */
#ifndef COOC_NEAREST_PANEL_H
#define COOC_NEAREST_PANEL_H

#include "tools/nearest/row_file.h"

/* A zeroed struct is empty; it owns its arrays. A member is a row's place in the panel. */
struct panel {
    size_t count;
    double *lengths; /* of each member before scaling: 0 for a row with no direction */

    /* Column c has the weights from starts[c] up to starts[c + 1]. A lone member needs neither
     * `starts` nor `members`: it has a weight for every column. */
    size_t *starts;
    uint32_t *members;
    double *weights;
};

/* What a panel takes whatever its members, and the most that one member can add. */
size_t panel_fixed_bytes(const struct row_file *file);
size_t panel_member_bytes(const struct row_file *file);

/* Takes as many of `rows` as fit in `room` bytes, at least one, with `extra` bytes kept for each.
 */
void panel_load(struct panel *panel, const struct row_file *file, const uint32_t *rows,
                size_t count, size_t room, size_t extra);
void panel_free(struct panel *panel);

/* Adds the piece's products with each member to `dots`, and its squares to `squares`. The sums go
 * cell by cell, so that they do not depend on where frames are cut. */
void panel_multiply(const struct panel *panel, const struct piece *piece, double *dots,
                    double *squares);

#endif
