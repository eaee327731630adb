foreach isa, isa_dep : isa_deps
  test(
    'profile-' + isa,
    executable(
      'test_profile_' + isa,
      'quiet.c',
      'test_counts.c',
      'test_pool.c',
      c_args: '-DSIMT_PROFILE',
      dependencies: [test_deps, isa_dep],
      build_by_default: false,
    ),
    suite: ['profile', isa],
    timeout: test_timeout,
  )
endforeach

foreach name : ['reports', 'browser']
  test(
    'profile-' + name,
    find_program(name + '.sh'),
    args: simt_command,
    protocol: 'tap',
    suite: ['profile', 'command'],
    timeout: test_timeout,
  )
endforeach
