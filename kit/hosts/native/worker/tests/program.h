/* Small concurrent programs as data, run on the fibers through the hooks that a plugin calls. */
#ifndef AWC_HOSTS_NATIVE_WORKER_TESTS_PROGRAM_H
#define AWC_HOSTS_NATIVE_WORKER_TESTS_PROGRAM_H

#include "explore/scheduler.h"

#include <glib.h>

enum {
    PROGRAM_THREADS = 3,
    PROGRAM_LENGTH = 8,
    PROGRAM_CELLS = 3,
};

typedef enum opcode {
    END,
    LOAD,
    STORE,
    ADD,
    SWAP_IF_ZERO,
    WEAK_SWAP_IF_ZERO, /* reads 1 if it succeeds */
    FENCE,
    READ, /* these two are plain, and use other cells */
    WRITE,
    LOCK,
    UNLOCK,
    TRY_LOCK,     /* skips the next two instructions if it fails */
    SKIP_IF_ZERO, /* skips the next one if the last value read was 0 */
    RAISE,
    AWAIT,
    POST, /* a semaphore */
    TAKE,
    WAIT, /* a futex, while the cell is 0; reads 1 if it is woken */
    TIMED_WAIT,
    WAKE,
    SPAWN_STORE, /* on a new thread */
} opcode;

typedef struct instruction {
    opcode code;
    int cell;
    memory_order order;
    unsigned value;
} instruction;

typedef struct program {
    instruction threads[PROGRAM_THREADS][PROGRAM_LENGTH + 1];
} program;

/* What each thread read, with "/" after each, then "=" and the cells: "01/1//=110000". Or "stuck".
 */
char *run_program(const program *code, awc_search *search);

typedef struct outcomes {
    GHashTable *costs; /* each outcome, and the least cost of a schedule that gives it */
    unsigned schedules;
} outcomes;

/* `costs` is NULL if the search takes more than `limit` schedules. */
outcomes explore_program(const program *code, awc_search_mode mode, unsigned bound, unsigned limit);

#endif
