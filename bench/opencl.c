#include "opencl.h"

#include "runtime/error.h"
#include "runtime/platform.h"
#include "sources.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_PLATFORMS = 16, MAX_KERNELS = 8, NAME_BYTES = 64 };

static struct session {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    char version[NAME_BYTES];
} session;

static struct loaded {
    cl_program program;
    cl_uint kernel_count;
    cl_kernel kernels[MAX_KERNELS];
    char names[MAX_KERNELS][NAME_BYTES];
    int buffer_count;
    void *addresses[GALLERY_MAX_BUFFERS];
    cl_mem buffers[GALLERY_MAX_BUFFERS];
    cl_int failure;
    const char *failed_call;
} loaded;

/* Keeps the first failure. Returns whether there has been none. */
static bool succeeded(cl_int status, const char *call)
{
    if (status != CL_SUCCESS && loaded.failure == CL_SUCCESS) {
        loaded.failure = status;
        loaded.failed_call = call;
    }
    return loaded.failure == CL_SUCCESS;
}

/* PoCL's version reads "OpenCL 3.0 PoCL 3.1+debian ...", with a small "pocl" in older releases. */
static bool is_pocl(cl_platform_id platform)
{
    char version[256] = "";
    char number[32];
    clGetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof version, version, NULL);
    if (sscanf(version, "OpenCL %*s %*[Pp]o%*[Cc]%*[Ll] %31[0-9.]", number) != 1)
        return false;
    snprintf(session.version, sizeof session.version, "PoCL %s", number);
    return true;
}

static bool find_device(void)
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &count) != CL_SUCCESS)
        return false;
    for (cl_uint i = 0; i < count && i < MAX_PLATFORMS; i++)
        if (is_pocl(platforms[i]) && clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_CPU, 1,
                                                    &session.device, NULL) == CL_SUCCESS)
            return true;
    return false;
}

const char *opencl_open(int threads)
{
    char count[16];
    snprintf(count, sizeof count, "%d", threads);
    setenv("POCL_MAX_PTHREAD_COUNT", count, 1);
    setenv("POCL_CPU_MAX_CU_COUNT", count, 1); /* Its name from PoCL 4 on. */
    /* PoCL pins its threads to the first cores, which helps it, but only if those are ours to use.
     */
    if (threads == sysconf(_SC_NPROCESSORS_ONLN) && threads == simt_platform_usable_cores())
        setenv("POCL_AFFINITY", "1", 0);
    if (!find_device())
        return "PoCL is not installed (Debian: pocl-opencl-icd; Homebrew: pocl)";
    session.context = clCreateContext(NULL, 1, &session.device, NULL, NULL, NULL);
    if (session.context)
        session.queue = clCreateCommandQueue(session.context, session.device, 0, NULL);
    return session.queue ? NULL : "PoCL is installed but does not start: POCL_DEBUG=err shows why";
}

const char *opencl_version(void)
{
    return session.version;
}

static const char *source_text(const char *prefix, const char *name, const char *suffix)
{
    char path[2 * NAME_BYTES];
    snprintf(path, sizeof path, "%s%s%s", prefix, name, suffix);
    const char *text = bench_source_text(path);
    return text ? text : "\n";
}

static bool build(const char *name)
{
    const char *sources[] = {
        source_text("bench/opencl/", "prelude", ".cl"),
        source_text("kernels/", name, "/arguments.h"),
        source_text("bench/opencl/", name, ".cl"),
    };
    cl_int status;
    loaded.program = clCreateProgramWithSource(session.context, 3, sources, NULL, &status);
    if (!succeeded(status, "clCreateProgramWithSource"))
        return false;
    if (succeeded(clBuildProgram(loaded.program, 0, NULL, "-cl-mad-enable", NULL, NULL),
                  "clBuildProgram"))
        return true;
    char log[8192] = "";
    clGetProgramBuildInfo(loaded.program, session.device, CL_PROGRAM_BUILD_LOG, sizeof log, log,
                          NULL);
    fputs(log, stderr);
    return false;
}

/* PoCL's CPU device works in the host's memory itself, so neither side pays for a copy, and the
 * host sees the results without mapping them. */
static void share(const gallery_buffer *buffer)
{
    cl_int status;
    cl_mem shared =
        clCreateBuffer(session.context, CL_MEM_USE_HOST_PTR, buffer->bytes, buffer->data, &status);
    if (!succeeded(status, "clCreateBuffer"))
        return;
    loaded.addresses[loaded.buffer_count] = buffer->data;
    loaded.buffers[loaded.buffer_count++] = shared;
}

void opencl_load(const char *name, const gallery_problem *problem)
{
    cl_uint count = 0;
    if (!build(name) ||
        !succeeded(clCreateKernelsInProgram(loaded.program, MAX_KERNELS, loaded.kernels, &count),
                   "clCreateKernelsInProgram"))
        return;
    loaded.kernel_count = count;
    for (cl_uint i = 0; i < count; i++)
        succeeded(clGetKernelInfo(loaded.kernels[i], CL_KERNEL_FUNCTION_NAME, NAME_BYTES,
                                  loaded.names[i], NULL),
                  "clGetKernelInfo");
    for (int i = 0; problem && i < problem->buffer_count && loaded.failure == CL_SUCCESS; i++)
        share(&problem->buffers[i]);
}

void opencl_unload(void)
{
    for (int i = 0; i < loaded.buffer_count; i++)
        clReleaseMemObject(loaded.buffers[i]);
    for (cl_uint i = 0; i < loaded.kernel_count; i++)
        clReleaseKernel(loaded.kernels[i]);
    if (loaded.program)
        clReleaseProgram(loaded.program);
    loaded = (struct loaded){0};
}

void opencl_close(void)
{
    if (session.queue)
        clReleaseCommandQueue(session.queue);
    if (session.context)
        clReleaseContext(session.context);
    session = (struct session){0};
}

static cl_kernel find_kernel(const char *name)
{
    for (cl_uint i = 0; i < loaded.kernel_count; i++)
        if (strcmp(loaded.names[i], name) == 0)
            return loaded.kernels[i];
    succeeded(CL_INVALID_KERNEL_NAME, name);
    return NULL;
}

static cl_mem find_buffer(const void *address)
{
    for (int i = 0; i < loaded.buffer_count; i++)
        if (loaded.addresses[i] == address)
            return loaded.buffers[i];
    succeeded(CL_INVALID_MEM_OBJECT, "finding an argument among the problem's buffers");
    return NULL;
}

void opencl_launch(const char *name, simt_dim grid, simt_dim block, const char *types, ...)
{
    cl_kernel kernel = find_kernel(name);
    va_list values;
    va_start(values, types);
    for (cl_uint i = 0; kernel && types[i]; i++) {
        if (types[i] == 'i') {
            cl_int value = va_arg(values, int);
            succeeded(clSetKernelArg(kernel, i, sizeof value, &value), "clSetKernelArg");
        } else {
            cl_mem buffer = find_buffer(va_arg(values, const void *));
            succeeded(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffer), "clSetKernelArg");
        }
    }
    va_end(values);

    size_t local[] = {(size_t)block.x, (size_t)block.y, (size_t)block.z};
    size_t global[] = {(size_t)grid.x * local[0], (size_t)grid.y * local[1],
                       (size_t)grid.z * local[2]};
    if (loaded.failure == CL_SUCCESS)
        succeeded(
            clEnqueueNDRangeKernel(session.queue, kernel, 3, NULL, global, local, 0, NULL, NULL),
            "clEnqueueNDRangeKernel");
}

void opencl_clear(void *buffer, size_t bytes)
{
    const cl_uint zero = 0;
    cl_mem shared = find_buffer(buffer);
    if (shared)
        succeeded(
            clEnqueueFillBuffer(session.queue, shared, &zero, sizeof zero, 0, bytes, 0, NULL, NULL),
            "clEnqueueFillBuffer");
}

simt_status opencl_finish(void)
{
    if (succeeded(clFinish(session.queue), "clFinish"))
        return SIMT_OK;
    return simt_fail(SIMT_ERROR_INVALID_VALUE, "%s gave OpenCL's error %d", loaded.failed_call,
                     loaded.failure);
}
