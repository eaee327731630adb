test(
  'docs',
  find_program('code-blocks.sh'),
  args: simt_command,
  protocol: 'tap',
  suite: ['docs', 'command'],
  timeout: test_timeout,
)
