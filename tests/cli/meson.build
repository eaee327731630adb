foreach name : ['frame', 'kernels', 'run', 'scripts']
  test(
    'cli-' + name,
    find_program(name + '.sh'),
    args: simt_command,
    protocol: 'tap',
    suite: ['cli', 'command'],
    timeout: test_timeout,
  )
endforeach
