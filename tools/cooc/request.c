#include "tools/cooc/request.h"

#include "common/base/memory.h"

#include <string.h>

const struct given_flag *given(const struct request *request, const char *name) {
    for (size_t i = request->flag_count; i-- > 0;)
        if (strcmp(request->flags[i].name, name) == 0) return &request->flags[i];
    return NULL;
}

void request_add(struct request *request, struct given_flag flag) {
    request->flags = reallocate(request->flags, request->flag_count + 1, sizeof flag);
    request->flags[request->flag_count++] = flag;
}

const char *given_value(const struct request *request, const char *name) {
    const struct given_flag *flag = given(request, name);
    return flag ? flag->value : NULL;
}

void pass_flags(struct command *command, const struct request *request, unsigned stages) {
    for (size_t i = 0; i < request->flag_count; i++) {
        const struct given_flag *flag = &request->flags[i];
        if (flag->stages & stages) add_flag(command, flag->letter, flag->name, flag->value);
    }
}

void refuse_flags_for(const struct request *request, unsigned absent, const char *reason) {
    for (size_t i = 0; i < request->flag_count; i++) {
        const struct given_flag *flag = &request->flags[i];
        if (flag->stages && !(flag->stages & ~absent) && !flag->is_common)
            fail_usage("--%s has no effect, since %s; leave it out", flag->name, reason);
    }
}
