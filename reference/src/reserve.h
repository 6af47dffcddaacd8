/* Free blocks of malloc's that no thread's cache has room for. They serve the next burst of tasks,
 * and carry memory back from a thread that reads tasks to one that starts them. */
#ifndef AWRT_RESERVE_H
#define AWRT_RESERVE_H

#include <awrt/block.h>

/* Blocks come and go in lists of this length, so that the lock is taken seldom. */
enum {
    BATCH_LENGTH = AWRT_BLOCKS_KEPT / 2
};

/* Frees the batch if it cannot be kept. */
void awrt_reserve_put(awrt_free_block *batch, awrt_home size_class);
/* NULL if there is none. */
awrt_free_block *awrt_reserve_take(awrt_home size_class);
/* False if it was empty already. */
bool awrt_reserve_empty(void);

#endif
