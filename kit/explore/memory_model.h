/* What happens before what, and so which older values a load may return. It allows nothing that
 * its rules forbid: stores take effect in the order in which they run, which is also the single
 * order of seq_cst operations, and a read-modify-write always sees the newest. */
#ifndef AWC_EXPLORE_MEMORY_MODEL_H
#define AWC_EXPLORE_MEMORY_MODEL_H

#include "explore/clock.h"
#include "explore/scheduler.h"

typedef unsigned __int128 awc_word; /* holds any atomic */

typedef enum awc_memory_rules {
    AWC_MEMORY_C11,
    /* The same, and a read through a pointer sees what came before the pointer's store. */
    AWC_MEMORY_DEPENDENT_READS,
} awc_memory_rules;

typedef struct awc_stale_load {
    int writer; /* of the oldest store that it missed */
    uintptr_t store_site;
    bool total_store_order_allows;
    /* If not: the later store, and the load of it, that x86 would have ordered. A site is 0 if its
     * access does release, or does acquire. */
    uintptr_t unreleased_site, unacquired_site;
} awc_stale_load;

typedef struct awc_model_options {
    awc_memory_rules rules;
    /* Optional, and not for C11's rules: false for a stale load that is to be left out of the
     * search. A token replays the same whatever this says. */
    bool (*is_searched)(const awc_stale_load *load);
} awc_model_options;

typedef struct awc_atomic {
    volatile void *address;
    size_t size;
    memory_order order;
    uintptr_t site; /* only to explain a stale load */
} awc_atomic;

void awc_model_reset(const awc_model_options *options);
/* The number may be that of a thread that has ended. */
void awc_model_add_thread(int thread);

/* Each is given what memory holds before the operation. A load returns what it reads. */
awc_word awc_model_load(const awc_atomic *load, awc_word newest, bool may_be_stale);
void awc_model_store(const awc_atomic *atomic, awc_word old, awc_word value);
void awc_model_update(const awc_atomic *update, awc_word old, awc_word value);
void awc_model_fence(memory_order order, bool may_release);
bool awc_model_has_release_fence(void);
/* A plain write, after which the older values are gone. */
void awc_model_overwrite(const volatile void *address, size_t size);
/* Every thread sees every store so far. */
void awc_model_flush(void);

void awc_model_release(const void *object);
void awc_model_acquire(const void *object);
/* For a race detector: the thread's own epoch, which each release ends, and the latest epoch of
 * each other thread that happens before its next step. */
const awc_clock *awc_model_epochs(int thread);

/* The rest is for rules other than C11's. */

/* A full fence that is part of another step. Unlike a seq_cst fence it conflicts with nothing, and
 * the search tries two of them the other way round only if their order keeps a load fresh. */
void awc_model_barrier(void);
/* What x86 makes a full fence, although the rules do not: taking or releasing a lock. */
void awc_model_locked_instruction(void);

/* True if the latest load read a store that has more in its past than the thread knows. If the
 * value is a pointer, the caller then says what can be reached through it. */
bool awc_model_load_carries_dependency(void);
/* The thread's reads in this range depend on that load. */
void awc_model_depend(const volatile void *address, size_t size);
/* All of its reads do: from now on, or from its next awc_model_resume_dependencies. */
void awc_model_depend_everywhere(void);
void awc_model_defer_dependency(void);
void awc_model_resume_dependencies(void);

/* NULL unless the latest load returned an older value than the newest. */
const awc_stale_load *awc_model_stale_load(void);

#endif
