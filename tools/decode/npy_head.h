/* The head of an array in NumPy's format. */
#ifndef COOC_DECODE_NPY_HEAD_H
#define COOC_DECODE_NPY_HEAD_H

enum { NPY_HEAD_BYTES = 128 };

/* `type` is such as "<f4", and `shape` such as "(3, 2)". */
void npy_head(char head[NPY_HEAD_BYTES], const char *type, const char *shape);

#endif
