# Each example verifies its own results. They are built as a user's program would be.
foreach example : [
  'saxpy',
  '1_stacks',
  '2_thread_cost',
  '3_divergence',
  '4_shared_memory',
  '5_limits',
  '6_occupancy',
  '7_scheduling',
]
  test(
    example,
    executable(
      example,
      example + '.c',
      c_args: kernel_args,
      dependencies: [simt_dep, threads_dep],
      build_by_default: false,
    ),
    suite: 'examples',
    timeout: 300,
  )
endforeach
