# The checker is the same on every back end, so the one that any CPU has stands for all.
check_isa = host_machine.cpu_family() == 'x86_64' ? 'sse' : 'neon'
test(
  'check',
  executable(
    'test_check',
    'harness.c',
    'test_convergence.c',
    'test_fences.c',
    'test_memory.c',
    'test_oracle.c',
    'test_races.c',
    # Some kernels index a null pointer on purpose, which UBSan would stop before the checker.
    c_args: ['-DSIMT_TRACE', '-fno-sanitize=pointer-overflow'],
    override_options: 'optimization=0',
    dependencies: [test_deps, isa_deps[check_isa], jansson_dep],
  ),
  suite: 'check',
  timeout: test_timeout,
  # Findings quote the source, whose path is relative to the build directory.
  workdir: meson.project_build_root(),
)

foreach name : ['examples', 'gdb', 'mutants']
  test(
    'check-' + name,
    find_program(name + '.sh'),
    args: simt_command,
    protocol: 'tap',
    suite: ['check', 'command'],
    timeout: 2 * test_timeout,
  )
endforeach
