kernel_test_sources = files(
  'elsewhere.c',
  'harness.c',
  'math_oracle.c',
  'test_access.c',
  'test_arithmetic.c',
  'test_atomic.c',
  'test_block.c',
  'test_control.c',
  'test_intrinsics.c',
  'test_launch.c',
  'test_math.c',
  'test_shapes.c',
  'test_warp.c',
)

foreach isa, isa_dep : isa_deps
  test(
    'kernel-' + isa,
    executable(
      'kernel-' + isa,
      kernel_test_sources,
      dependencies: test_deps + isa_dep,
      build_by_default: false,
    ),
    suite: ['kernel', isa],
    timeout: test_timeout,
  )
endforeach

test(
  'kernel-compile-errors',
  find_program('compile-errors.sh'),
  args: cc.cmd_array() + kernel_args + ['-I' + meson.project_source_root() / 'include'],
  protocol: 'tap',
  suite: ['kernel', 'command'],
  timeout: test_timeout,
)
