command_sources += files(
  'arithmetic.c',
  'assignments.c',
  'control.c',
  'hints.c',
  'libclang.c',
  'lint.c',
  'report.c',
  'syntax.c',
  'values.c',
  'walk.c',
)
command_sources += custom_target(input: 'markers.txt', kwargs: embedded)
command_deps += dependency('dl')
