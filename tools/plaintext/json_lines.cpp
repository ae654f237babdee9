/* simdjson's On-Demand parser checks only what it is asked for, so every value is visited. Its
 * other parser would refuse NaN, and could not give a number as it was written. */
#include <simdjson.h>

#include <charconv>
#include <cmath>
#include <string>

extern "C" {
#include "common/text/line_ends.h"
#include "tools/plaintext/json_lines.h"
}

using namespace simdjson;
using std::string_view;

static_assert(SIMDJSON_PADDING <= TEXT_PADDING);

constexpr unsigned MAX_DEPTH = 1024, LISTED_LEVELS = 3;

/* simdjson 1 has no code for text after a record, so one stands in that it never returns here. */
constexpr error_code MORE_FOLLOWS = INDEX_OUT_OF_BOUNDS;

struct json_parser {
    ondemand::parser library;
    std::string lists[MAX_NAMES]; /* room in which each name joins the items of lists */

    /* Of the present record. */
    const struct request *request;
    size_t size;
    word values[MAX_NAMES];
    unsigned depths[MAX_NAMES]; /* at which they were found */
    name_set seen;
    name_set not_text; /* found to be an object, or a list that holds one or another list */
    name_set joining;  /* found already within the present outermost list */
};

namespace {

void fail_out_of_memory() { fail(nullptr, "out of memory for a long record; lower -j"); }

word word_from(string_view text) { return {text.data(), text.size()}; }
char first_byte(ondemand::value &value) { return *value.raw_json_token().data(); }
bool is_container(ondemand::value &value) {
    return first_byte(value) == '{' || first_byte(value) == '[';
}

/* A string, or another scalar as it was written. Null has no text; nor has NaN, which data frames
 * write for it. */
error_code read_scalar(ondemand::value &value, word &text) {
    if (first_byte(value) == '"') {
        string_view string;
        SIMDJSON_TRY(value.get_string().get(string));
        text = word_from(string);
        return SUCCESS;
    }
    string_view token = value.raw_json_token();
    token = token.substr(0, token.find_first_of(" \t"));
    bool is_null = token == "null" || token == "NaN";
    text = is_null ? word{} : word_from(token);
    if (is_null || token == "true" || token == "false" || token == "Infinity" ||
        token == "-Infinity")
        return SUCCESS;
    if (!value.get_double().error()) return SUCCESS;
    numeral huge; /* as 1e999 is */
    return numeral_parse(text, &huge) && std::isinf(numeral_float(&huge)) ? SUCCESS : TAPE_ERROR;
}

/* Where a value lies, and which names go on into it. They all agree up to `prefix`. */
struct place {
    unsigned depth;
    name_set names;
    size_t prefix;
    bool in_list;
};

error_code visit_object(json_parser &parser, ondemand::object &object, place at);

error_code visit(json_parser &parser, ondemand::value &value, place at) {
    word text;
    if (!is_container(value)) return read_scalar(value, text);
    if (at.depth > MAX_DEPTH) return DEPTH_ERROR;
    if (first_byte(value) == '{') {
        ondemand::object object;
        SIMDJSON_TRY(value.get_object().get(object));
        return visit_object(parser, object, at);
    }
    ondemand::array array;
    SIMDJSON_TRY(value.get_array().get(array));
    for (auto result : array) {
        SIMDJSON_TRY(result.error());
        SIMDJSON_TRY(
            visit(parser, result.value_unsafe(), {at.depth + 1, at.names, at.prefix, true}));
    }
    if (!at.in_list) parser.joining &= ~at.names;
    return SUCCESS;
}

/* Clears the values that these names had, and returns the names that take the member at `at`. Of
 * two members with one name the less deep wins, and then the later. Within a list, all count. */
name_set start_field(json_parser &parser, name_set names, place at) {
    name_set taking = names & parser.joining;
    for (names &= ~taking; names; names &= names - 1) {
        unsigned i = first_name(names);
        name_set name = name_set{1} << i;
        if (parser.seen & name && parser.depths[i] < at.depth) continue;
        parser.values[i] = {};
        parser.depths[i] = at.depth;
        parser.not_text &= ~name;
        taking |= name;
    }
    parser.seen |= taking;
    if (at.in_list) parser.joining |= taking;
    return taking;
}

void set_text(json_parser &parser, name_set names, word text) {
    for (; names; names &= names - 1) parser.values[first_name(names)] = text;
}

inline void join_text(json_parser &parser, name_set names, word text) {
    for (; names; names &= names - 1) {
        word &value = parser.values[first_name(names)];
        std::string &room = parser.lists[first_name(names)];
        if (value.text == room.data()) {
            room[value.size++] = ' ';
        } else {
            if (room.size() < parser.size) room.resize(parser.size); /* for all of the items */
            value = {room.data(), 0};
        }
        memcpy(room.data() + value.size, text.text, text.size);
        value.size += text.size;
    }
}

error_code read_list(json_parser &parser, ondemand::value &value, name_set names, place at) {
    ondemand::array array;
    SIMDJSON_TRY(value.get_array().get(array));
    if (!at.in_list) set_text(parser, names, word_of("")); /* an empty list is not missing */
    for (auto result : array) {
        SIMDJSON_TRY(result.error());
        ondemand::value &item = result.value_unsafe();
        if (is_container(item)) {
            parser.not_text |= names;
            SIMDJSON_TRY(visit(parser, item, {at.depth + 1, 0, 0, true}));
            continue;
        }
        word text;
        SIMDJSON_TRY(read_scalar(item, text));
        if (text.text) join_text(parser, names, text);
    }
    return SUCCESS;
}

error_code read_field(json_parser &parser, ondemand::value &value, name_set names, place at) {
    names = start_field(parser, names, at);
    if (first_byte(value) == '[') return read_list(parser, value, names, at);
    if (first_byte(value) == '{') {
        parser.not_text |= names;
        return visit(parser, value, at);
    }
    word text;
    SIMDJSON_TRY(read_scalar(value, text));
    if (!at.in_list)
        set_text(parser, names, text);
    else if (text.text)
        join_text(parser, names, text);
    return SUCCESS;
}

error_code visit_object(json_parser &parser, ondemand::object &object, place at) {
    for (auto member : object) {
        string_view key;
        ondemand::value value;
        SIMDJSON_TRY(member.unescaped_key().get(key));
        SIMDJSON_TRY(member.value().get(value));

        name_set ending = 0;
        place inside = {at.depth + 1, 0, at.prefix + key.size() + 1, at.in_list};
        for (name_set names = at.names; names; names &= names - 1) {
            word name = parser.request->names[first_name(names)];
            string_view rest(name.text + at.prefix, name.size - at.prefix);
            if (rest == key)
                ending |= names & -names;
            else if (rest.size() > key.size() && rest[key.size()] == '.' &&
                     rest.substr(0, key.size()) == key)
                inside.names |= names & -names;
        }
        SIMDJSON_TRY(ending ? read_field(parser, value, ending, inside)
                            : visit(parser, value, inside));
    }
    return SUCCESS;
}

error_code open_record(json_parser &parser, word line, ondemand::document &document,
                       ondemand::object &object) {
    error_code error =
        parser.library.iterate(line.text, line.size, line.size + TEXT_PADDING).get(document);
    if (error == MEMALLOC) fail_out_of_memory();
    return error ? error : document.get_object().get(object);
}

error_code parse_record(json_parser &parser, word line) {
    unsigned names = parser.request->name_count;
    std::fill_n(parser.values, names, word{});
    parser.size = line.size;
    parser.seen = parser.not_text = parser.joining = 0;

    ondemand::document document;
    ondemand::object object;
    SIMDJSON_TRY(open_record(parser, line, document, object));
    SIMDJSON_TRY(visit_object(parser, object, {1, first_names(names), 0, false}));
    return document.current_location().error() ? SUCCESS : MORE_FOLLOWS;
}

/* The UTF-16 unit that is escaped at `at`, or 0. */
unsigned escaped_unit(const char *at) {
    unsigned unit = 0;
    bool is_escape =
        at[0] == '\\' && at[1] == 'u' && std::from_chars(at + 2, at + 6, unit, 16).ptr == at + 6;
    return is_escape ? unit : 0;
}

/* Text that was cut by its length in UTF-16 has half characters, which simdjson refuses. */
void replace_lone_surrogates(word line) {
    constexpr unsigned HIGH = 0xd800 >> 10, LOW = 0xdc00 >> 10, ESCAPE_BYTES = 6;
    char *at = const_cast<char *>(line.text), *end = at + line.size;
    for (; at < end && (at = static_cast<char *>(memchr(at, '\\', static_cast<size_t>(end - at))));
         at += 2) {
        unsigned half = escaped_unit(at) >> 10;
        if (half == HIGH && escaped_unit(at + ESCAPE_BYTES) >> 10 == LOW)
            at += ESCAPE_BYTES;
        else if (half == HIGH || half == LOW)
            memcpy(at, "\\ufffd", ESCAPE_BYTES);
    }
}

/* These list the fields of a sound record, down to a few levels. */
void list_members(ondemand::object object, const std::string &prefix, unsigned levels,
                  buffer *fields);

void list_value(ondemand::value value, const std::string &name, unsigned levels, buffer *fields) {
    bool is_listed = false;
    if (levels && first_byte(value) == '{' && name.size() < MAX_WORD_BYTES) {
        list_members(value.get_object().value_unsafe(), name + ".", levels - 1, fields);
        is_listed = true;
    } else if (levels && first_byte(value) == '[' && name.size() < MAX_WORD_BYTES) {
        ondemand::array array = value.get_array().value_unsafe();
        for (auto item : array) {
            if (!is_listed) list_value(item.value_unsafe(), name, levels - 1, fields);
            is_listed = true;
        }
    }
    if (!is_listed) list_field(fields, word_from(name));
}

void list_members(ondemand::object object, const std::string &prefix, unsigned levels,
                  buffer *fields) {
    for (auto member : object) {
        std::string name = prefix + std::string(member.unescaped_key().value_unsafe());
        list_value(member.value().value_unsafe(), name, levels, fields);
    }
}

void list_fields(json_parser &parser, word line, buffer *fields) {
    ondemand::document document;
    ondemand::object object;
    if (!open_record(parser, line, document, object))
        list_members(object, "", LISTED_LEVELS, fields);
}

const char *cause_of(error_code error, word line) {
    if (memchr(line.text, '\0', line.size))
        return "there are NUL bytes; if this is UTF-16 without a mark, add --encoding utf-16le";
    if (line.text[0] == '[')
        return "this is an array, not an object a line; convert it with jq -c '.[]'";
    if (line.text[0] != '{')
        return "this is not a JSON object; if the file is in another format, name that with --from";
    if (error == DEPTH_ERROR) return "the record is nested over 1024 deep; flatten it";
    if (error == UTF8_ERROR)
        return "the record is not UTF-8; name the encoding, as in --encoding windows-1252";
    if (error == UNCLOSED_STRING || line.text[line.size - 1] != '}')
        return "the record does not end on its line; if the file is indented, convert it with "
               "jq -c . and if it was cut, fetch it again";
    if (error == MORE_FOLLOWS) return "more follows the record; give each a line of its own";
    if (error == UNESCAPED_CHARS) return "a string has a bare tab or control character; escape it";
    if (error == STRING_ERROR) return "a string has a backslash that starts no escape; double it";
    return "the record is not valid JSON; check its quotes, commas and brackets";
}

/* As a file's first line, this starts one big array or an indented object. */
bool starts_other_form(word line) {
    char last = line.text[line.size - 1];
    return line.text[0] == '[' || (line.text[0] == '{' && line.size <= TEXT_MAX_RECORD &&
                                   (last == '{' || last == '[' || last == ','));
}

void read_record(json_parser &parser, word line, uint64_t number, extract *extract) {
    /* Before version 3, simdjson may turn a lone surrogate into bytes that are not UTF-8. */
    if (SIMDJSON_VERSION_MAJOR < 3) replace_lone_surrogates(line);
    error_code error = parse_record(parser, line);
    if (error == STRING_ERROR) {
        replace_lone_surrogates(line);
        error = parse_record(parser, line);
    }
    if (error) {
        extract_fault(extract, number, "%s", cause_of(error, line));
    } else if (parser.not_text) {
        word name = parser.request->names[first_name(parser.not_text)];
        extract_fault(
            extract, number,
            "the field '%.*s' is not a string, a number or a list of them; name a member "
            "of an object as in -f a.b, or from pandas write to_json(orient='records', lines=True)",
            static_cast<int>(name.size), name.text);
    } else {
        extract_record(extract, parser.request, parser.values);
        extract->counts.seen |= parser.seen;
        if (!extract->fields.size &&
            extract->counts.seen != first_names(parser.request->name_count))
            list_fields(parser, line, &extract->fields);
    }
}

} // namespace

json_parser *json_open(void) {
    std::set_new_handler(fail_out_of_memory);
    auto *parser = new json_parser();
    if (parser->library.allocate(KIB, 2 * MAX_DEPTH)) fail_out_of_memory();
    return parser;
}

uint64_t json_parse(json_parser *parser, const request *request, text_block *block,
                    extract *extract) {
    parser->request = request;
    uint64_t number = 0;
    for (word whole; !has_failed(extract, request) && text_next_line(block, &whole);) {
        number++;
        word line = trimmed(whole);
        if (line.size && !extract->counts.sound && !extract->counts.malformed)
            extract->counts.is_other_form = starts_other_form(line);
        if (request->marks_files && line.size == 1 && line.text[0] == FILE_MARK)
            extract_file_mark(extract, request);
        else if (line.size && line.text[0] != '{')
            extract_fault(extract, number, "%s", cause_of(INCORRECT_TYPE, line));
        else if (whole.size > TEXT_MAX_RECORD)
            extract_too_long(extract, number);
        else if (line.size)
            read_record(*parser, line, number, extract);
    }
    return number;
}

void json_close(json_parser *parser) { delete parser; }
