# What every file that includes <simt/kernel.h> is compiled with: these, and its compiler's own.
portable_kernel_args = ['-fno-math-errno', '-ffp-contract=fast', '-falign-loops=32', '-Wno-psabi']
compiler_kernel_args = {'clang': ['-flax-vector-conversions=none'], 'gcc': []}

# Clang has no stack probes on other systems.
if host_machine.cpu_family() == 'x86_64' and host_machine.system() == 'linux'
  portable_kernel_args += '-fstack-clash-protection'
else
  compiler_kernel_args += {'gcc': compiler_kernel_args['gcc'] + '-fstack-clash-protection'}
endif

# The libraries that the kernel language's inline functions call.
sleef_dep = dependency('sleef')
kernel_deps = [sleef_dep, math_dep]
cc.has_header('simde/simde-common.h', required: true)

# The back ends that this architecture can have, best first, and the flags that select each.
if host_machine.cpu_family() == 'x86_64'
  # GCC keeps lane vectors in memory, and would copy them in halves that stall the loads after.
  compiler_kernel_args += {
    'gcc': compiler_kernel_args['gcc'] + ['-mmove-max=512', '-mstore-max=512'],
  }
  avx2_args = ['-mavx2', '-mfma', '-mbmi', '-mbmi2', '-mlzcnt', '-mpopcnt']
  avx512_args = ['-mavx512f', '-mavx512dq', '-mavx512bw', '-mavx512vl', '-mavx512cd']
  isas = {
    'avx512': avx2_args + avx512_args + ['-mprefer-vector-width=512'],
    'avx2': avx2_args,
    'sse': ['-msse4.2', '-mpopcnt'],
  }
else
  isas = {'neon': []}
endif
