project(
  'simt',
  'c',
  version: '0.1.0',
  meson_version: '>=1.0.0',
  default_options: ['c_std=gnu11', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
public_includes = include_directories('include')
private_includes = include_directories('src')

# What every file that includes <simt/kernel.h> is compiled with.
kernel_args = ['-fno-math-errno', '-ffp-contract=fast', '-Wno-psabi']
kernel_args += cc.get_supported_arguments('-flax-vector-conversions=none', '-fstack-clash-protection')

# The back ends that this architecture can have, best first, and the flags that select each.
if host_machine.cpu_family() == 'x86_64'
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
