/* simdjson's On-Demand parser checks only what it is asked for, so every value is visited. Its
 * other parser would refuse NaN, and could not give a number as it was written. */
#include <simdjson.h>

#include <charconv>
#include <cmath>
#include <string>

extern "C" {
#include "tools/plaintext/json_lines.h"
}

using namespace simdjson;
using std::string_view;

static_assert(SIMDJSON_PADDING <= TEXT_PADDING);

constexpr unsigned MAX_DEPTH = 1024;

struct json_parser {
    ondemand::parser library;
    std::string lists; /* their items, joined */

    /* Of the present record. */
    const struct request *request;
    size_t size;
    word values[MAX_NAMES];
    unsigned depths[MAX_NAMES]; /* at which they were found */
    name_set seen;
    name_set not_text; /* found to be an object, or a list that holds one or another list */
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
        SIMDJSON_TRY(visit(parser, result.value_unsafe(), {at.depth + 1, 0, 0}));
    }
    return SUCCESS;
}

error_code read_list(json_parser &parser, ondemand::value &value, unsigned depth, word &text,
                     bool &is_text) {
    ondemand::array array;
    SIMDJSON_TRY(value.get_array().get(array));
    std::string &lists = parser.lists;
    if (lists.capacity() < parser.size) lists.reserve(parser.size); /* so no list moves another */
    size_t start = lists.size();
    for (auto result : array) {
        SIMDJSON_TRY(result.error());
        ondemand::value &item = result.value_unsafe();
        word piece = {};
        bool is_scalar = !is_container(item);
        SIMDJSON_TRY(is_scalar ? read_scalar(item, piece) : visit(parser, item, {depth + 1, 0, 0}));
        is_text &= is_scalar;
        if (piece.text) lists.append(piece.text, piece.size).push_back(' ');
    }
    text = {lists.data() + start, lists.size() - start - (lists.size() > start)};
    return SUCCESS;
}

/* Of two members with one name the less deep wins, and then the later. */
error_code read_field(json_parser &parser, ondemand::value &value, name_set names, place at) {
    word text = {};
    bool is_text = first_byte(value) != '{';
    SIMDJSON_TRY(!is_container(value) ? read_scalar(value, text)
                 : is_text            ? read_list(parser, value, at.depth, text, is_text)
                                      : visit(parser, value, at));

    for (; names; names &= names - 1) {
        unsigned i = first_name(names);
        name_set name = name_set{1} << i;
        if (parser.seen & name && parser.depths[i] < at.depth) continue;
        parser.values[i] = text;
        parser.depths[i] = at.depth;
        parser.seen |= name;
        parser.not_text = is_text ? parser.not_text & ~name : parser.not_text | name;
    }
    return SUCCESS;
}

error_code visit_object(json_parser &parser, ondemand::object &object, place at) {
    for (auto member : object) {
        string_view key;
        ondemand::value value;
        SIMDJSON_TRY(member.unescaped_key().get(key));
        SIMDJSON_TRY(member.value().get(value));

        name_set ending = 0;
        place inside = {at.depth + 1, 0, at.prefix + key.size() + 1};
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
    parser.lists.clear();
    parser.seen = parser.not_text = 0;

    ondemand::document document;
    ondemand::object object;
    SIMDJSON_TRY(open_record(parser, line, document, object));
    SIMDJSON_TRY(visit_object(parser, object, {1, first_names(names), 0}));
    return document.current_location().error() ? SUCCESS : TRAILING_CONTENT;
}

/* The UTF-16 unit that is escaped at `at`, or 0. */
unsigned escaped_unit(const char *at) {
    unsigned unit = 0;
    bool is_escape =
        at[0] == '\\' && at[1] == 'u' && std::from_chars(at + 2, at + 6, unit, 16).ptr == at + 6;
    return is_escape ? unit : 0;
}

/* Text that was cut by its length in UTF-16 has half characters, which simdjson refuses. */
void replace_lone_surrogates(char *at, const char *end) {
    constexpr unsigned HIGH = 0xd800 >> 10, LOW = 0xdc00 >> 10, ESCAPE_BYTES = 6;
    for (; at < end; at++) {
        if (*at != '\\') continue;
        unsigned half = escaped_unit(at) >> 10;
        if (half == HIGH && escaped_unit(at + ESCAPE_BYTES) >> 10 == LOW)
            at += ESCAPE_BYTES;
        else if (half == HIGH || half == LOW)
            memcpy(at, "\\ufffd", ESCAPE_BYTES);
        at++;
    }
}

/* For a record that is sound. */
void list_members(ondemand::object object, const std::string &prefix, buffer *fields) {
    for (auto member : object) {
        std::string name = prefix + std::string(member.unescaped_key().value_unsafe());
        ondemand::value value = member.value().value_unsafe();
        if (first_byte(value) == '{' && prefix.empty() && name.size() < MAX_WORD_BYTES)
            list_members(value.get_object().value_unsafe(), name + ".", fields);
        else
            list_field(fields, word_from(name));
    }
}

void list_fields(json_parser &parser, word line, buffer *fields) {
    ondemand::document document;
    ondemand::object object;
    if (!open_record(parser, line, document, object)) list_members(object, "", fields);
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
    if (error == TRAILING_CONTENT) return "more follows the record; give each a line of its own";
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
    error_code error = parse_record(parser, line);
    if (error == STRING_ERROR) {
        replace_lone_surrogates(const_cast<char *>(line.text), line.text + line.size);
        error = parse_record(parser, line);
    }
    if (error) {
        extract_fault(extract, number, "%s", cause_of(error, line));
    } else if (parser.not_text) {
        word name = parser.request->names[first_name(parser.not_text)];
        extract_fault(extract, number,
                      "the field '%.*s' is not a string, a number or a list of them; name a member "
                      "of an object as in -f a.b",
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
        if (line.size && line.text[0] != '{')
            extract_fault(extract, number, "%s", cause_of(INCORRECT_TYPE, line));
        else if (whole.size > TEXT_MAX_RECORD)
            extract_too_long(extract, number);
        else if (line.size)
            read_record(*parser, line, number, extract);
    }
    return number;
}

void json_close(json_parser *parser) { delete parser; }
