kernel_test_sources = files(
  'elsewhere.c',
  'harness.c',
  'math_oracle.c',
  'test_access.c',
  'test_arithmetic.c',
  'test_atomic.c',
  'test_block.c',
  'test_control.c',
  'test_fast_paths.c',
  'test_intrinsics.c',
  'test_launch.c',
  'test_math.c',
  'test_shapes.c',
  'test_warp.c',
  'test_warp_order.c',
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

if optimizer_compiler != ''
  isa = 'avx2' in isas ? 'avx2' : 'neon'
  test(
    'kernel-plain-' + isa,
    executable(
      'kernel-plain-' + isa,
      files('harness.c', 'test_access.c', 'test_control.c', 'test_shapes.c'),
      dependencies: [criterion_dep, plain_isa_deps[isa]],
      build_by_default: false,
    ),
    suite: ['kernel', isa],
    timeout: test_timeout,
  )
  test(
    'kernel-optimizer',
    find_program('optimizer.sh'),
    args: [optimizer, cc.cmd_array(), kernel_args, isas[isa], '-I' + meson.project_source_root() / 'include'],
    protocol: 'tap',
    suite: ['kernel', 'command'],
    timeout: test_timeout,
  )
endif

test(
  'kernel-compile-errors',
  find_program('compile-errors.sh'),
  args: cc.cmd_array() + kernel_args + ['-I' + meson.project_source_root() / 'include'],
  protocol: 'tap',
  suite: ['kernel', 'command'],
  timeout: test_timeout,
)
