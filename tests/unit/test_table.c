/* The table writer rounds scores and probabilities as the manual says. */
#include "common/cli/table.h"
#include "tests/unit/check.h"

#include <math.h>

static void check_row(double value, const char *expected) {
    static const struct table_column columns[] = {
        {"llr", NUMBER_COLUMN}, {"p", NUMBER_COLUMN}, {0}};
    struct table *table = table_open(output_open("table", &(struct resources){.threads = 1}),
                                     columns, (struct table_options){.no_heading = true});
    table_score(table, -value);
    table_probability(table, value);
    CHECK_EQUAL(table_close(table), 1);

    char line[64];
    FILE *file = fopen("table", "r");
    CHECK(file && fgets(line, sizeof line, file) && strcmp(line, expected) == 0);
    fclose(file);
}

int main(void) {
    check_row(1, "-1.00\t1.0\n");
    check_row(0.996, "-1.00\t1.0\n");
    check_row(0.05, "-0.05\t0.050\n");
    check_row(0.001278, "0.00\t0.0013\n");
    check_row(3.04e-17, "0.00\t3.0e-17\n");
    check_row(1e-310, "0.00\t0\n");
    check_row(0, "0.00\t0\n");
    check_row(NAN, "NA\tNA\n");
    return 0;
}
