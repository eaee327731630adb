man_page = custom_target(
  input: 'simt.1.in',
  output: 'simt.1',
  command: [find_program('fill-in.sh'), '@INPUT@', simt_command],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
