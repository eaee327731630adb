/* Criterion runs each test as a process, and none of them needs a report as it exits. */
#include "profile/profile.h"

__attribute__((constructor)) static void cancel_report(void)
{
    simt_profile_cancel_exit_report();
}
