test(
  'lint',
  find_program('lint.sh'),
  args: simt_command,
  protocol: 'tap',
  suite: ['lint', 'command'],
  timeout: test_timeout,
)
