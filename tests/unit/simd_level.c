/* Prints the level of vector instructions that the programs would use here, for need_simd(). */
#include "common/base/simd.h"

#include <stdio.h>

int main(void) { return puts(simd_names[simd_level]) < 0; }
