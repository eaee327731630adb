# The runtime is the same for every back end, so its tests use the one that all CPUs have.
# They go without the optimizer plugin, which would keep their barriers from reaching the fibers.
runtime_isa_dep = plain_isa_deps[host_machine.cpu_family() == 'x86_64' ? 'sse' : 'neon']

wrap_args = cc.get_supported_link_arguments(
  '-Wl,--wrap=pthread_create,--wrap=simt_platform_reserve',
)
runtime_test_args = wrap_args.length() > 0 ? ['-DWRAPS_CALLS'] : []
if meson.is_cross_build()
  runtime_test_args += '-DUNDER_EMULATOR'
endif

test(
  'runtime',
  executable(
    'test_runtime',
    'support.c',
    'test_block.c',
    'test_division.c',
    'test_event.c',
    'test_fault.c',
    'test_launch.c',
    'test_memory.c',
    'test_observer.c',
    'test_pool.c',
    'test_print.c',
    'test_process.c',
    'test_schedule.c',
    'test_shared.c',
    'test_stream.c',
    c_args: runtime_test_args,
    link_args: wrap_args,
    dependencies: [criterion_dep, runtime_isa_dep],
  ),
  suite: 'runtime',
  timeout: test_timeout,
)

test(
  'stress',
  executable('stress', 'stress.c', dependencies: runtime_isa_dep),
  suite: 'stress',
  timeout: test_timeout,
)
