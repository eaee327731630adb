/* The three names that compiled ISPC calls. They are in an archive of their own, libsimt-ispc,
 * because every name that the library exports begins with simt_. */
#include "ispc/tasks.h"

void *ISPCAlloc(void **group, int64_t bytes, int32_t alignment);
void ISPCLaunch(void **group, void *function, void *arguments, int count_x, int count_y,
                int count_z);
void ISPCSync(void *group);

void *ISPCAlloc(void **group, int64_t bytes, int32_t alignment)
{
    return simt_abi_ispc_allocate(group, bytes, alignment);
}

void ISPCLaunch(void **group, void *function, void *arguments, int count_x, int count_y,
                int count_z)
{
    simt_abi_ispc_launch(group, function, arguments, count_x, count_y, count_z);
}

void ISPCSync(void *group)
{
    simt_abi_ispc_sync(group);
}
