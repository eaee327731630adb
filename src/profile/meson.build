profile_sources = files(
  'advice.c',
  'archive.c',
  'chrome_trace.c',
  'collector.c',
  'counters.c',
  'json.c',
  'launch.c',
  'lines.c',
  'listing.c',
  'page.c',
  'path.c',
  'path_picture.c',
  'profile.c',
  'query.c',
  'request.c',
  'request_picture.c',
  'tally.c',
  'terminal.c',
  'view.c',
)
profile_sources += custom_target(input: 'profile.css', kwargs: embedded)
profile_deps = [jansson_dep]
