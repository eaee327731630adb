/* What happens to the runtime when the process forks or exits. */
#ifndef SIMT_RUNTIME_PROCESS_H
#define SIMT_RUNTIME_PROCESS_H

/* Call under the queue's lock before queuing work. */
void simt_process_note_work(void);

#endif
