project('consumer', 'c', default_options: 'buildtype=release')
executable('consumer', 'main.c', dependencies: dependency('simt'))
