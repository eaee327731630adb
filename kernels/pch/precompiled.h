/* Reading the kernel language takes longer than compiling most lessons, so it is read only once for
 * each back end. */
#include <simt/kernel.h>
