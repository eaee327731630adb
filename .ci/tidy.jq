# Chooses from Meson's $database the commands with which clang-tidy reads the files on its input.

def is_avx2: .command | test("-mavx2") and (test("-mavx512") | not);
def has_kernels: .command | test("-Wno-shadow");

($database[0] | map(.file |= "\($root)/\(sub("^(\\.\\./)+"; ""))")) as $known
| first($known[] | select(is_avx2 and (.file | test("/tests/kernel/")))) as $pattern
| [
    inputs as $name
    | "\($root)/\($name)" as $file
    | [$known[] | select(.file == $file)] as $commands
    | if $commands == [] then
        # Only `simt run`, or another configuration, compiles it.
        $pattern | .file = $file | .command |= sub(" -c .*"; " -I../kernels -c \($file | @sh)")
      elif $name == "kernels/mandelbrot/kernel.c" then
        # One kernel is read for every back end, to cover their headers.
        $commands[]
      else
        first(($commands[] | select(is_avx2)), $commands[])
      end
    | .command |= gsub(" -include-pch \\S+"; "")
    # Following every path through a kernel's inlined lane operations takes minutes.
    | if has_kernels then .command += " -Xclang -analyzer-config -Xclang max-nodes=5000" else . end
  ]
