#include "common/prose/language.h"

#include <strings.h>
#include <unicode/uloc.h>

static const struct language rules[] = {
    {"az", .has_dotless_i = true},
    {"ca", .elisions = " d l m n s t "},
    {"el", .asks_with_semicolon = true},
    {"fr", .elisions = " c ç d j jusqu l lorsqu m n puisqu qu quoiqu s t "},
    {"it", .elisions =
               " agl all anch bell c coll com cos d dagl dall degl dell dov gl grand l m mezz n "
               "negl nell nessun quand quant quell quest s sant senz sugl sull t tutt un v "},
    {"tr", .has_dotless_i = true},
};

bool language_find(struct language *language, const char *tag) {
    UErrorCode status = U_ZERO_ERROR;
    *language = (struct language){0};
    if (strcasecmp(tag, UNDETERMINED) == 0) {
        *language = (struct language){.code = UNDETERMINED};
        return true;
    }
    uloc_getLanguage(tag, language->code, sizeof language->code, &status);
    if (status != U_ZERO_ERROR) return false;
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++)
        if (strcmp(rules[i].code, language->code) == 0) *language = rules[i];
    for (const char *const *code = uloc_getISOLanguages(); *code; code++)
        if (strcmp(*code, language->code) == 0) return true;
    return false;
}

bool is_listed(const char *list, struct word entry) {
    for (size_t size; list && *++list; list += size) {
        size = strcspn(list, " ");
        if (words_equal((struct word){list, size}, entry)) return true;
    }
    return false;
}
