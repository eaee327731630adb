# custom_target(input: 'NAME', kwargs: embedded) makes NAME.inc, a C array's initialiser.
embedded = {
  'command': [find_program('embed.sh'), '@INPUT@'],
  'output': '@PLAINNAME@.inc',
  'capture': true,
}

report_sources = files(
  'chart.c',
  'finding.c',
  'html.c',
  'output.c',
  'source.c',
  'start.c',
  'timeline.c',
  'utf8.c',
)
report_sources += custom_target(input: 'page.css', kwargs: embedded)
report_deps = [jansson_dep]
