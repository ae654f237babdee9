/* The upper tail of the gamma distribution, which the C library lacks. */
#ifndef COOC_DRIFT_GAMMA_TAIL_H
#define COOC_DRIFT_GAMMA_TAIL_H

/* The chance that a gamma variable of this shape and of scale 1 is above x. The shape is above 0
 * and below 170, where its gamma function would overflow. */
double gamma_tail(double shape, double x);

#endif
