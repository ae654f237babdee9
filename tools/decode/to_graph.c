/* A matrix as a weighted network, in GraphML or in Graphviz's DOT. A row and a column with one
 * label are one node. */
#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/lexicon/word_index.h"
#include "common/os/progress.h"
#include "tools/decode/formats.h"
#include "tools/decode/label.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    ENTITY_BYTES = sizeof "&quot;" - 1,
    NAME_ROOM = MAX_LABEL_BYTES * ENTITY_BYTES + NUMBER_BYTES
};
enum { LINE_ROOM = 2 * NAME_ROOM + 256, NONCHARACTER_BYTES = 3 };

/* dot adds up small multiples of the weights in 32-bit integers, and crashes if they overflow. */
#define MOST_DOT_WEIGHT 1e8

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

/* Where there are two texts, the first is for an undirected graph. A node's line has three parts
 * round its name and its label; an edge's has four, round two names and a weight. */
struct syntax {
    const char *head[2], *node[3], *edge[2][4], *tail;
    const char *escapes[128];
};

#define GRAPHML_HEAD(direction)                                                                    \
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"                                                 \
    "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n"                                  \
    "<key id=\"label\" for=\"node\" attr.name=\"label\" attr.type=\"string\"/>\n"                  \
    "<key id=\"weight\" for=\"edge\" attr.name=\"weight\" attr.type=\"double\"/>\n"                \
    "<graph edgedefault=\"" direction "\">\n"
#define GRAPHML_EDGE                                                                               \
    "<edge source=\"", "\" target=\"", "\"><data key=\"weight\">", "</data></edge>\n"

static const struct syntax graphml = {
    .head = {GRAPHML_HEAD("undirected"), GRAPHML_HEAD("directed")},
    .node = {"<node id=\"", "\"><data key=\"label\">", "</data></node>\n"},
    .edge = {{GRAPHML_EDGE}, {GRAPHML_EDGE}},
    .tail = "</graph>\n</graphml>\n",
    .escapes = {['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;"},
};

/* Graphviz reads entities in a label, and backslashes as in \N. */
static const struct syntax dot = {
    .head = {"graph {\n", "digraph {\n"},
    .node = {"\"", "\" [label=\"", "\"]\n"},
    .edge = {{"\"", "\" -- \"", "\" [weight=", "]\n"}, {"\"", "\" -> \"", "\" [weight=", "]\n"}},
    .tail = "}\n",
    .escapes = {['\\'] = "\\\\", ['&'] = "&amp;", ['"'] = "\\\""},
};

/* Nodes are numbered as the rows are; columns that are no row follow. */
struct graph {
    const struct syntax *syntax;
    const struct header *header;
    struct words columns;  /* their labels */
    uint32_t *column_rows; /* the row with each column's label, or NO_WORD */
    atomic_bool *has_edge; /* for each node */

    /* The sum of each edge's hash less its mirror image's. It is 0 if the matrix is symmetric, and
     * all but certainly not otherwise. */
    _Atomic uint64_t asymmetry;

    double total_weight; /* of the magnitudes */
    double divisor;      /* of each weight that is written: 1, or a power of 10 */
};

static uint64_t node_of(const struct graph *graph, uint32_t column) {
    uint32_t row = graph->column_rows[column];
    return row != NO_WORD ? row : (uint64_t)graph->header->rows.count + column;
}

static struct word label_of(const struct graph *graph, uint64_t node) {
    uint32_t rows = graph->header->rows.count;
    return node < rows ? words_at(&graph->header->rows, (uint32_t)node)
                       : words_at(&graph->columns, (uint32_t)(node - rows));
}

/* U+FFFE and U+FFFF, which XML bans. */
static bool is_noncharacter(const char *at, const char *end) {
    return end - at >= NONCHARACTER_BYTES && memcmp(at, "\xef\xbf", 2) == 0 &&
           ((uint8_t)at[2] | 1) == 0xbf;
}

static char *put_text(char *to, const struct graph *graph, uint64_t node) {
    struct word label = label_of(graph, node);
    char shown[LABEL_ROOM];
    for (const char *at = shown, *end = at + escape(shown, label.text, label.size); at < end;
         at++) {
        const char *entity = *at & 0x80 ? NULL : graph->syntax->escapes[(int)*at];
        if (entity) {
            to = stpcpy(to, entity);
        } else if (is_noncharacter(at, end)) {
            to = stpcpy(to, REPLACEMENT_CHARACTER);
            at += NONCHARACTER_BYTES - 1;
        } else {
            *to++ = *at;
        }
    }
    return to;
}

/* The label; and the node's number, if another label could be escaped to the same text. */
static char *put_name(char *to, const struct graph *graph, uint64_t node) {
    struct word label = label_of(graph, node);
    to = put_text(to, graph, node);
    bool may_clash = false;
    for (const char *at = label.text, *end = at + label.size; at + 1 < end; at++)
        may_clash |= (at[0] == '\\' && at[1] == 'x') || is_noncharacter(at, end);
    return may_clash ? print_integer(stpcpy(to, " "), node) : to;
}

static uint64_t hash_edge(uint64_t from, uint64_t to, uint64_t weight) {
    return random_bits(random_bits(random_bits(weight, 0), from), to);
}

static double weight_of(const struct graph *graph, const struct cells *cells, uint32_t i) {
    if (graph->header->type == STREAM_SCORES) return cells->score[i];
    return count_as_double(cells->value[i], graph->header->denominator);
}

/* A job's state is the total weight of its edges. */
static void note_edges(void *context, struct scan_job *job, struct cells *cells) {
    struct graph *graph = context;
    uint64_t asymmetry = 0;
    for (uint32_t r = 0; r < cells->row_count; r++)
        for (uint32_t i = cells->start[r]; i < cells->start[r + 1]; i++) {
            uint64_t from = cells->row[r], to = node_of(graph, cells->column[i]);
            uint64_t weight =
                graph->header->type == STREAM_SCORES ? load32(&cells->score[i]) : cells->value[i];
            if (from == to) continue;
            *(double *)job->state += fabs(weight_of(graph, cells, i));
            asymmetry += hash_edge(from, to, weight) - hash_edge(to, from, weight);
            if (!graph->has_edge[from]) graph->has_edge[from] = true;
            if (!graph->has_edge[to]) graph->has_edge[to] = true;
        }
    graph->asymmetry += asymmetry;
}

static void add_weight(void *context, struct scan_job *job) {
    double *weight = job->state;
    ((struct graph *)context)->total_weight += *weight;
    *weight = 0;
}

static char *put_value(char *to, const struct graph *graph, const struct cells *cells, uint32_t i) {
    if (graph->header->type == STREAM_SCORES) return print_float(to, cells->score[i]);
    return print_count(to, cells->value[i], graph->header->denominator);
}

/* In DOT, a number with an exponent needs quotes. */
static char *quote_exponent(char *start, char *end) {
    if (!memchr(start, 'e', (size_t)(end - start))) return end;
    memmove(start + 1, start, (size_t)(end - start));
    *start = end[1] = '"';
    return end + 2;
}

static char *put_weight(char *to, const struct graph *graph, const struct cells *cells,
                        uint32_t i) {
    if (graph->syntax != &dot) return put_value(to, graph, cells, i);
    if (graph->divisor > 1) {
        to = quote_exponent(to,
                            print_float(to, (float)(weight_of(graph, cells, i) / graph->divisor)));
        to = stpcpy(to, " value=");
    }
    return quote_exponent(to, put_value(to, graph, cells, i));
}

static void print_edges(void *context, struct scan_job *job, struct cells *cells) {
    const struct graph *graph = context;
    bool is_directed = graph->asymmetry != 0;
    const char *const *parts = graph->syntax->edge[is_directed];
    for (uint32_t r = 0; r < cells->row_count; r++)
        for (uint32_t i = cells->start[r]; i < cells->start[r + 1]; i++) {
            uint64_t from = cells->row[r], to = node_of(graph, cells->column[i]);
            if (from == to || (from > to && !is_directed)) continue;
            char *at = put_name(stpcpy(scan_room(job, LINE_ROOM), parts[0]), graph, from);
            at = stpcpy(put_name(stpcpy(at, parts[1]), graph, to), parts[2]);
            at = put_weight(at, graph, cells, i);
            scan_extend(job, stpcpy(at, parts[3]));
        }
}

static void print_nodes(const struct graph *graph, uint64_t nodes, struct output *output) {
    const char *const *parts = graph->syntax->node,
                      *head = graph->syntax->head[graph->asymmetry != 0];
    struct buffer text = {0};
    buffer_append(&text, head, strlen(head));
    for (uint64_t node = 0; node < nodes; node++) {
        if (!graph->has_edge[node]) continue;
        char *at = put_name(stpcpy(buffer_room(&text, LINE_ROOM), parts[0]), graph, node);
        text.size =
            (size_t)(stpcpy(put_text(stpcpy(at, parts[1]), graph, node), parts[2]) - text.data);
        if (text.size >= MIB) output_send(output, &text);
    }
    output_send(output, &text);
    buffer_free(&text);
}

static void write_graph(struct decoder *decoder, const struct syntax *syntax) {
    const struct header *header = reader_header(decoder->reader);
    reader_next_part(decoder->reader, NULL);
    struct frame_index frames = frame_index_open(decoder->reader, decoder->resources, NULL);
    uint64_t nodes = (uint64_t)header->rows.count + header_columns(header);
    struct graph graph = {syntax, header, .has_edge = allocate_zeroed(nodes, sizeof(atomic_bool))};
    for (uint32_t column = 0; column < header_columns(header); column++) {
        char scratch[MAX_LABEL_BYTES];
        struct word label = header_column_label(header, column, scratch);
        words_add(&graph.columns, label.text, label.size);
    }
    graph.column_rows = find_words(&header->rows, &graph.columns);

    unsigned threads = decoder->resources->threads;
    progress_phase("converting", "bytes", 2 * frames.bytes);
    scan_index(
        &frames, threads,
        &(struct visitor){&graph, sizeof(double), .cells = note_edges, .finish = add_weight});
    for (graph.divisor = 1; syntax == &dot && graph.total_weight > MOST_DOT_WEIGHT * graph.divisor;)
        graph.divisor *= 10;
    if (graph.divisor > 1)
        warning(reader_name(decoder->reader),
                "the weights are too large for Graphviz, so they are divided by %g; each edge "
                "has its own number as value",
                graph.divisor);
    print_nodes(&graph, nodes, decoder->output);
    decoder->cells =
        scan_index(&frames, threads,
                   &(struct visitor){&graph, .cells = print_edges, .output = decoder->output});
    output_write(decoder->output, syntax->tail, strlen(syntax->tail));

    free(graph.column_rows);
    free(graph.has_edge);
    words_free(&graph.columns);
    frame_index_close(&frames);
}

void write_graphml(struct decoder *decoder) { write_graph(decoder, &graphml); }
void write_dot(struct decoder *decoder) { write_graph(decoder, &dot); }
