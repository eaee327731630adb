test(
  'ports',
  find_program('ports.sh'),
  args: simt_command,
  protocol: 'tap',
  suite: ['ports', 'command'],
  timeout: test_timeout,
)
