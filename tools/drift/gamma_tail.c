#include "tools/drift/gamma_tail.h"

#include <float.h>
#include <math.h>

enum { FRACTION_DEPTH = 100 }; /* enough for 12 digits at any of the shapes */

/* A power series gives the lower tail up to about the mean, and Legendre's continued fraction gives
 * the upper tail beyond. */
double gamma_tail(double shape, double x) {
    if (x <= 0) return 1;
    double factor = exp(shape * log(x) - x - log(tgamma(shape)));
    if (x < shape + 1) {
        double term = 1 / shape, sum = term;
        for (int n = 1; term > sum * DBL_EPSILON; n++) sum += term *= x / (shape + n);
        return 1 - factor * sum;
    }
    double rest = 0;
    for (int n = FRACTION_DEPTH; n > 0; n--)
        rest = n * (shape - n) / (x - shape + 2 * n + 1 + rest);
    return factor / (x - shape + 1 + rest);
}
