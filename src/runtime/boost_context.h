/* Boost.Context's fcontext, which Boost declares for C++ only. Its transfer_t has the layout of
 * simt_handover. */
#ifndef SIMT_RUNTIME_BOOST_CONTEXT_H
#define SIMT_RUNTIME_BOOST_CONTEXT_H

#include <simt/abi.h>

/* From Boost 1.87 on, the shared library exports only the C++ names. */
#ifndef SIMT_BOOST_HAS_CXX_NAMES
#define SIMT_BOOST_NAME(name)
#elif defined(__APPLE__)
#define SIMT_BOOST_NAME(name) __asm__("__ZN5boost7context6detail" name)
#else
#define SIMT_BOOST_NAME(name) __asm__("_ZN5boost7context6detail" name)
#endif

void *make_fcontext(void *stack_top, size_t stack_bytes, void (*entry)(simt_handover))
    SIMT_BOOST_NAME("13make_fcontextEPvmPFvNS1_10transfer_tEE");

simt_handover jump_fcontext(void *context, void **slot) SIMT_BOOST_NAME("13jump_fcontextEPvS2_");

#endif
