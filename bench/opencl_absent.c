/* Stands in for opencl.c in a build without OpenCL. No twin is linked, so none calls the rest. */
#include "opencl.h"

const char *opencl_open(int threads)
{
    (void)threads;
    return "this build has no OpenCL twins: install PoCL (Debian: pocl-opencl-icd and "
           "ocl-icd-opencl-dev) and configure the build again";
}

const char *opencl_version(void)
{
    return NULL;
}

void opencl_load(const char *name, const gallery_problem *problem)
{
    (void)name;
    (void)problem;
}

void opencl_unload(void)
{
}

void opencl_close(void)
{
}
