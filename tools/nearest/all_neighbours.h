/* nearest --all: finds every word's neighbours, and writes their cosines as a stream of scores. */
#ifndef COOC_NEAREST_ALL_NEIGHBOURS_H
#define COOC_NEAREST_ALL_NEIGHBOURS_H

#include "common/format/reader.h"
#include "common/format/writer.h"
#include "common/gpu/device.h"
#include "common/os/budget.h"

/* Reads vectors, counts or scores from just past their header. Closes the writer, and returns the
 * number of cells. Only vectors go to a GPU. */
uint64_t write_all_neighbours(struct reader *reader, struct writer *writer, size_t top,
                              struct device_request request, const struct resources *resources);

#endif
