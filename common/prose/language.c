#include "common/prose/language.h"

#include <strings.h>
#include <unicode/uloc.h>

/* The abbreviations are those that a name or a number follows, so they seldom end a sentence. */
static const struct language rules[] = {
    {"az", .has_dotless_i = true},
    {"ca", .elisions = " d l m n s t ", .abbreviations = " Dr Dra Prof Sr Sra núm pàg "},
    {"de", .abbreviations = " Abb Abs Bd Dr Fr Hr Kap Nr Prof St bzw ca d d.h ggf inkl sog u u.a "
                            "vgl z z.B "},
    {"en", .abbreviations = " Capt Col Dr Fig Gen Gov Hon Lt Messrs Mr Mrs Ms Mt Prof Rep Rev Sen "
                            "Sgt St U.K U.N U.S Vol cf e.g i.e pp v vs "},
    {"es", .abbreviations = " Dr Dra Prof Sr Sra Srta Ud Uds núm pág "},
    {"fr", .elisions = " c ç d j jusqu l lorsqu m n puisqu qu quoiqu s t ",
     .abbreviations = " Dr MM Me Mgr Mlle Mme Pr St Ste cf p "},
    {"it",
     .elisions = " agl all anch bell c coll com cos d dagl dall degl dell dov gl grand l m mezz n "
                 "negl nell nessun quand quant quell quest s sant senz sugl sull t tutt un v ",
     .abbreviations = " Avv Dott Ing On Prof Sig avv dott pag prof sig "},
    {"nl", .abbreviations = " Dhr Dr Mevr Prof bijv dhr dr drs ir mevr mr o.a prof "},
    {"pt", .abbreviations = " Dr Dra Prof Sr Sra pág "},
    {"ru", .abbreviations = " акад им проф св см ул "},
    {"tr", .has_dotless_i = true, .abbreviations = " Av Doç Dr Prof Sn "},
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
