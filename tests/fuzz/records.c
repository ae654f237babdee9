/* Fuzzes plaintext's parsers. A file and a pipe are cut into other blocks, and must give the same
 * lines, or both fail. The first two bytes choose the format and the flags. */
#include "common/os/file.h"
#include "tests/fuzz/prose.h"
#include "tests/fuzz/survive.h"
#include "tools/plaintext/convert.h"

#include <sys/mman.h>
#include <unistd.h>

struct reading {
    enum record_format format;
    struct request request;
    struct buffer text;
};

static void convert(const char *path, void *context) {
    const struct reading *reading = context;
    char *paths[] = {(char *)path};
    struct output *output = output_open(NULL, &(struct resources){.threads = 1});
    struct text *text = text_open(&(struct text_options){
        .paths = paths, .path_count = 1, .unit = TEXT_RECORDS, .ordered = true});
    convert_records(text, reading->format, &reading->request, 1, output);
    text_close(text);
    output_close(output);
}

/* Standard output is a file in memory. */
static bool read_back(struct reading *reading, enum medium medium, const struct buffer *input) {
    int file = memfd_create("output", 0);
    REQUIRE(dup2(file, STDOUT_FILENO) == STDOUT_FILENO);
    bool is_sound = attempt(convert, reading, medium, input->data, input->size);
    size_t size = file_size(file);
    reading->text.size = read_at(file, "output", buffer_room(&reading->text, size + 1), size, 0);
    close(file);
    REQUIRE(dup2(STDERR_FILENO, STDOUT_FILENO) == STDOUT_FILENO);
    return is_sound;
}

/* NOLINTBEGIN(*-reserved-identifier,cert-dcl*): the names are the linker's. */
/* One parser serves every input, since a failure would pass over its destructor. */
struct json_parser *__real_json_open(void);
static struct json_parser *parser;
struct json_parser *__wrap_json_open(void) {
    return parser;
}
void __wrap_json_close(struct json_parser *same) { (void)same; }
/* NOLINTEND(*-reserved-identifier,cert-dcl*) */

/* The bits of `first` give the format (three), more names, --split-lines and --skip-bad. Those of
 * `second` give --quotes (two), --no-heading, the comparison (two) and the use of attributes. */
static struct reading reading_of(uint8_t first, uint8_t second, struct condition *condition) {
    static const char *const comparisons[] = {"l=en", "l!=en", "l<=-1.5e3", "l>en"};
    REQUIRE(condition_parse(comparisons[second >> 3 & 3], condition));
    condition->place = 2;
    enum record_format format = first % 8 % NO_FORMAT;
    bool is_full = first & 8, has_no_heading = second & 4 && (format == CSV || format == TSV);
    bool has_columns = format == CONLLU || has_no_heading || (format == VERTICAL && !(second & 32));
    return (struct reading){format,
                            {.names = {word_of("1"), word_of(has_columns ? "3" : "a.b"),
                                       word_of(has_columns          ? "4"
                                               : format == VERTICAL ? "text.l"
                                                                    : "l")},
                             .field_count = 1 + is_full,
                             .name_count = is_full ? 3 : 1,
                             .conditions = condition,
                             .condition_count = is_full,
                             .has_usual_field = !(has_no_heading && is_full),
                             .splits_lines = first & 16,
                             .skips_bad = first & 32,
                             .has_no_heading = has_no_heading,
                             .quoting = second & 3},
                            {0}};
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (!parser) parser = __real_json_open();
    struct buffer input = {0};
    if (size >= 3 && make_prose(&input, bytes + 2, size - 2)) {
        struct condition condition;
        struct reading file = reading_of(bytes[0], bytes[1], &condition);
        struct reading pipe = file;
        bool is_sound = read_back(&file, AS_FILE, &input);
        REQUIRE(is_sound == read_back(&pipe, AS_PIPE, &input));
        struct word text = {file.text.data, file.text.size};
        if (is_sound) {
            REQUIRE(words_equal(text, (struct word){pipe.text.data, pipe.text.size}));
            REQUIRE(!text.size || text.text[text.size - 1] == '\n');
            for (size_t i = 0; i < text.size; i++) REQUIRE(!strchr("\t\r", text.text[i]));
        }
        buffer_free(&file.text);
        buffer_free(&pipe.text);
    }
    buffer_free(&input);
    return 0;
}
