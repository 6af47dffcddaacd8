/* What a C++ coroutine type offers beyond a subject's operations, and the cases' use of it. */
#ifndef AWC_CORE_COROUTINE_H
#define AWC_CORE_COROUTINE_H

#include "core/call.h"

/* A function is NULL where the type does not offer that. */
struct awc_coroutine {
    bool may_destroy_running;
    /* Moves the task to a new object, and destroys the old one. */
    void (*move)(awc_call *call);
    /* Each assigns the task of `from` to the object that held the task of `to`, whose call then has
     * none. That object stands for `from` afterwards, and the one that did is destroyed. */
    void (*move_assign)(awc_call *to, awc_call *from);
    void (*copy_assign)(awc_call *to, awc_call *from);
    /* Blocks in the library's sync_wait, and ends in awc_call_deliver. */
    void (*wait)(awc_call *call);

    bool (*has_frame)(awc_call *call);
    int64_t (*live_results)(void);
    /* Whether the type may rely on symmetric transfer, which this build makes no tail call. */
    bool (*lacks_tail_calls)(void);
};

/* Parts of a coroutine's body that a script cannot say. A case sets `hooks` before the call. */
struct awc_body_hooks {
    /* Asked before co_return. While it says yes, the body awaits a new task of its own type, whose
     * coroutine only returns. */
    bool (*awaits_again)(awc_test *t, void *argument);
    /* Runs in the destructor of a local, so after co_return and before final_suspend. */
    void (*local_ends)(awc_test *t, void *argument);
    void *argument;
};

/* Each does nothing once the case has concluded. */
void awc_move_task(awc_call *call);
void awc_assign_task(awc_call *to, awc_call *from, bool by_copy);
void awc_sync_wait(awc_call *call);

#endif
