#include "common/linalg/blas.h"

#include "common/base/bytes.h"
#include "common/base/fail.h"
#include "common/base/memory.h"
#include "common/os/machine.h"

#include <dlfcn.h>
#include <stdlib.h>

/* OpenBLAS has buffers for this many callers. It maps 128 MiB for each, and under a ulimit that
 * forbids it, tries for ever; each thread's stack and heap take address space too. */
enum { MOST_CALLERS = 64 };
#define CALLER_ADDRESS_SPACE (256 * MIB)

struct blas blas;

static void *find(const char *library, const char *name) {
    void *handle = dlopen(library, RTLD_LAZY);
    void *function = handle ? dlsym(handle, name) : NULL;
    if (!function)
        fail(NULL,
             "%s; install OpenBLAS and LAPACKE, as make deps does, or add their folder to "
             "LD_LIBRARY_PATH",
             dlerror());
    return function;
}

static void set(const char *variable, const char *value, bool replaces) {
    if (setenv(variable, value, replaces) != 0) fail_errno(NULL, "set up OpenBLAS");
}

/* OpenBLAS goes by the processor's model number, and takes one newer than itself for a Pentium 4,
 * at a fifth of the speed. */
static void name_kernels(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512vl"))
        set("OPENBLAS_CORETYPE", "SkylakeX", false);
    else if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        set("OPENBLAS_CORETYPE", "Haswell", false);
#endif
}

unsigned blas_open(unsigned wanted) {
    static const char openblas[] = "libopenblas.so.0", lapacke[] = "liblapacke.so.3";
    size_t affordable = machine_memory("") / CALLER_ADDRESS_SPACE;
    if (!blas.sgemm) {
        set("OPENBLAS_NUM_THREADS", "1", true);
        set("OMP_NUM_THREADS", "1", true);
        name_kernels();
        blas = (struct blas){find(openblas, "cblas_sgemm"), find(openblas, "cblas_dgemm"),
                             find(openblas, "cblas_dsyrk"), find(lapacke, "LAPACKE_dsyevd")};
    }
    return (unsigned)max64(1, min64(min64(wanted, MOST_CALLERS), affordable));
}
