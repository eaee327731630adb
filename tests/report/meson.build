test(
  'report',
  executable('test_report', 'test_report.c', dependencies: test_deps),
  suite: 'report',
  timeout: test_timeout,
)
