/* async and await for C: lowers a method to a state machine, as the C# compiler does.
 *
 *     AWC_ASYNC(job, add_one, AWC_PARAMS((timer *, clock), (int, number)), AWC_AWAITS(tick),
 *               AWC_LOCALS(int waited;))
 *     {
 *         AWC_AWAIT(tick, timer_next(self->clock), &self->waited);
 *         AWC_RETURN(self->number + 1);
 *     }
 *     AWC_END_ASYNC
 *
 * Types are bound by name. The functions have the signatures of their namesakes in plugin.h.
 *
 *   a task type T   the types T, T_result and T_builder; T_result_release; T_builder_create,
 *                   _start, _await_on_completed, _await_unsafe_on_completed, _set_result,
 *                   _set_exception, _set_state_machine and _task
 *   an awaiter A    the type A; A_is_completed, A_on_completed and A_get_result; and either
 *                   AWC_PLAIN_AWAITER(A), or A_unsafe_on_completed and AWC_CRITICAL_AWAITER(A)
 *
 * Only what is reached through `self` survives an await, and it may move: keep no pointer to it. */
#ifndef AWAITCHECK_ASYNC_H
#define AWAITCHECK_ASYNC_H

#include "plugin.h"

#include <stdlib.h>
#include <string.h>

/* C# compiles a method to a struct in Release builds and to a class in Debug builds. */
#define AWC_STRUCT_MACHINE 0
#define AWC_CLASS_MACHINE 1

/* Each of these may be defined before this header is included. */
#ifndef AWC_DEFAULT_MACHINE
#define AWC_DEFAULT_MACHINE AWC_STRUCT_MACHINE
#endif
#ifndef AWC_FRAME_ALLOCATE
#define AWC_FRAME_ALLOCATE(size) malloc(size)
#define AWC_FRAME_FREE(block) free(block)
#endif
/* A method is inlined into its stub, so that its frame can stay in registers until it suspends.
 * gcc refuses that under -Og, which it does not announce, so it is asked only in release builds. */
#ifndef AWC_INLINE
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && (defined(__clang__) || defined(NDEBUG))
#define AWC_INLINE static inline __attribute__((always_inline))
#else
#define AWC_INLINE static inline
#endif
#endif
/* What a call fails with when its class frame cannot be allocated. */
#ifndef AWC_FRAME_ERROR
#define AWC_FRAME_ERROR() awc_frame_error()
#endif
/* The first is true after an await method that could not suspend, and has not subscribed. The await
 * then throws the second, or reads the awaiter if that is NULL. `completed` asks the awaiter. */
#ifndef AWC_SUSPEND_FAILED
#define AWC_SUSPEND_FAILED() false
#define AWC_SUSPEND_ERROR(completed) NULL
#endif

/* A frame's `awc_state` is one of these, or the number of the await that it is suspended at. */
enum {
    AWC_STATE_RUNNING = -1,
    AWC_STATE_FINISHED = -2,
};

/* The T_result of a task type that carries no value. */
typedef struct awc_void {
    char unused;
} awc_void;

/* A_critical gives an awaiter's UnsafeOnCompleted, or NULL. Write your own to decide per value. */
#define AWC_CRITICAL_AWAITER(type) AWC_CRITICAL_(type, type##_unsafe_on_completed)
#define AWC_PLAIN_AWAITER(type) AWC_CRITICAL_(type, NULL)

/* Up to eight (type, name) pairs, up to eight awaiter types, and any member declarations. */
#define AWC_PARAMS(...)                                                                            \
    ((AWC_EACH_(AWC_FIELD_, __VA_ARGS__)), (AWC_REST_(AWC_EACH_(AWC_FORMAL_, __VA_ARGS__))),       \
     (AWC_EACH_(AWC_FORMAL_, __VA_ARGS__)), (AWC_EACH_(AWC_ACTUAL_, __VA_ARGS__)),                 \
     (AWC_EACH_(AWC_STORE_, __VA_ARGS__)))
#define AWC_AWAITS(...) (AWC_EACH_(AWC_AWAITER_FIELD_, __VA_ARGS__))
#define AWC_LOCALS(...) (__VA_ARGS__)
#define AWC_NO_PARAMS ((), (void), (), (), ())
#define AWC_NO_AWAITS (char none;)
#define AWC_NO_LOCALS ()

/* Defines `static task name(params)`. The body follows, and then AWC_END_ASYNC. */
#define AWC_ASYNC(task, name, params, awaits, locals)                                              \
    AWC_ASYNC_AS(static, AWC_DEFAULT_MACHINE, task, name, params, awaits, locals)

/* The same, with the function's specifiers and the kind of machine spelled out. Also defines the
 * type name_frame, and `void name_start_in(name_frame *, task *, params)`, which makes the call
 * with a struct machine in memory that the caller supplies. */
#define AWC_ASYNC_AS(specifiers, kind, task, name, params, awaits, locals)                         \
    AWC_DIAGNOSTICS_BEGIN_                                                                         \
    AWC_FRAME_(task, name, params, awaits, locals)                                                 \
    AWC_MACHINE_(kind, task, name)                                                                 \
    AWC_STUB_(specifiers, kind, task, name, params)                                                \
    AWC_BODY_(kind, task, name)

/* Reaching the end returns from a method without a result, and aborts in one that needs it. */
#define AWC_END_ASYNC                                                                              \
    }                                                                                              \
    }                                                                                              \
    while (0)                                                                                      \
        ;                                                                                          \
    if (!AWC_IS_VOID_(self->awc_result))                                                           \
        abort();                                                                                   \
    goto awc_leave;                                                                                \
    }                                                                                              \
    AWC_DIAGNOSTICS_END_

/* Awaits `operand`, an awaiter of `type`, and passes `result` to its get_result. A failure is
 * thrown from here. Inside a switch statement this does not compile. */
#define AWC_AWAIT(type, operand, result) AWC_AWAIT_(type, operand, result, __COUNTER__)

/* Each moves its operand. */
#define AWC_RETURN(...)                                                                            \
    do {                                                                                           \
        AWC_ASSERT_(!awc_in_finally, "a method cannot return from inside AWC_FINALLY");            \
        awc_result = (__VA_ARGS__);                                                                \
        AWC_LEAVE_(AWC_EXIT_RETURN);                                                               \
    } while (0)
#define AWC_RETURN_VOID AWC_RETURN(AWC_ZERO_(awc_void))
#define AWC_THROW(error)                                                                           \
    do {                                                                                           \
        awc_thrown = (error);                                                                      \
        AWC_LEAVE_(AWC_EXIT_THROW);                                                                \
    } while (0)

/*     AWC_TRY(attempt) { ... } AWC_CATCH { ... } AWC_FINALLY { ... } AWC_END_TRY
 *
 * `attempt` names a local of type awc_try; nested statements need one each. Either later clause may
 * be left out. Every clause may await, and may be left by break, continue or AWC_THROW, and
 * all but AWC_FINALLY by AWC_RETURN. Inside AWC_CATCH, self->attempt.caught is the error, borrowed.
 */
#define AWC_TRY(attempt)                                                                           \
    {                                                                                              \
        enum {                                                                                     \
            awc_try_offset = offsetof(awc_this_frame, attempt)                                     \
        };                                                                                         \
        AWC_CLAUSE_BEGIN_(awc_try_begin(&self->attempt), awc_in_finally)
#define AWC_CATCH AWC_CLAUSE_END_ AWC_CLAUSE_BEGIN_(awc_try_catch(AWC_THIS_TRY_), awc_in_finally)
#define AWC_FINALLY AWC_CLAUSE_END_ AWC_CLAUSE_BEGIN_(true, 1)
#define AWC_RETHROW(attempt) AWC_THROW(awc_error_retain(self->attempt.caught))
#define AWC_END_TRY                                                                                \
    AWC_CLAUSE_END_                                                                                \
    if (AWC_THIS_TRY_->exit == AWC_EXIT_BREAK)                                                     \
        break;                                                                                     \
    if (AWC_THIS_TRY_->exit == AWC_EXIT_CONTINUE)                                                  \
        continue;                                                                                  \
    if (AWC_THIS_TRY_->exit != AWC_EXIT_NONE) {                                                    \
        awc_thrown = AWC_THIS_TRY_->thrown;                                                        \
        awc_result = self->awc_result;                                                             \
        AWC_LEAVE_(AWC_THIS_TRY_->exit);                                                           \
    }                                                                                              \
    }

/* How a clause was left. */
typedef enum awc_exit {
    AWC_EXIT_NONE,
    AWC_EXIT_BREAK,
    AWC_EXIT_CONTINUE,
    AWC_EXIT_RETURN,
    AWC_EXIT_THROW,
} awc_exit;

/* What a try statement must remember while a later clause runs. */
typedef struct awc_try {
    awc_error *caught;
    awc_error *thrown;
    awc_exit exit;
} awc_try;

/* The rest of this file is the implementation. */

static inline bool awc_try_begin(awc_try *attempt)
{
    attempt->caught = attempt->thrown = NULL;
    attempt->exit = AWC_EXIT_NONE;
    return true;
}

static inline bool awc_try_catch(awc_try *attempt)
{
    if (attempt->exit != AWC_EXIT_THROW)
        return false;
    attempt->caught = attempt->thrown;
    attempt->thrown = NULL;
    attempt->exit = AWC_EXIT_NONE;
    return true;
}

/* A clause that is left early overrides the way out that was pending. */
static inline void awc_try_clause_left(awc_try *attempt, awc_exit how, awc_error *thrown)
{
    awc_error_release(attempt->caught);
    attempt->caught = NULL;
    if (how == AWC_EXIT_NONE)
        return;
    awc_error_release(attempt->thrown);
    attempt->thrown = how == AWC_EXIT_THROW ? thrown : NULL;
    attempt->exit = how;
}

#define AWC_THIS_TRY_ ((awc_try *)(void *)((char *)self + awc_try_offset))
#define AWC_LEAVE_(how)                                                                            \
    awc_how = (how);                                                                               \
    goto awc_leave

/* A clause has its own awc_leave label, and is a loop so that break and continue end up there. */
#define AWC_CLAUSE_BEGIN_(entered, in_finally)                                                     \
    if (entered) {                                                                                 \
        __label__ awc_leave;                                                                       \
        enum {                                                                                     \
            awc_in_finally = (in_finally)                                                          \
        };                                                                                         \
        do {
#define AWC_CLAUSE_END_                                                                            \
    goto awc_leave;                                                                                \
    }                                                                                              \
    while ((awc_how = AWC_EXIT_CONTINUE) == AWC_EXIT_NONE)                                         \
        ;                                                                                          \
    if (awc_how == AWC_EXIT_NONE)                                                                  \
        awc_how = AWC_EXIT_BREAK;                                                                  \
    awc_leave:                                                                                     \
    if (awc_how == AWC_EXIT_RETURN)                                                                \
        self->awc_result = awc_result;                                                             \
    else if (awc_how != AWC_EXIT_NONE && AWC_THIS_TRY_->exit == AWC_EXIT_RETURN)                   \
        awc_release_result(&self->awc_result);                                                     \
    awc_try_clause_left(AWC_THIS_TRY_, awc_how, awc_thrown);                                       \
    awc_how = AWC_EXIT_NONE;                                                                       \
    }

/* A class frame follows a count of its users: the stub, the unfinished method, and each running
 * move_next, which stands in for the garbage collector's view of `this`. */
typedef union awc_frame_header {
    int references;
    max_align_t alignment;
} awc_frame_header;

static inline void *awc_frame_adopt(void *block)
{
    awc_frame_header *header = (awc_frame_header *)block;
    if (!header)
        return NULL;
    header->references = 2;
    return header + 1;
}

static inline void awc_frame_retain(void *frame)
{
    __atomic_fetch_add(&((awc_frame_header *)frame - 1)->references, 1, __ATOMIC_RELAXED);
}

#define AWC_FRAME_RELEASE_(frame, count)                                                           \
    do {                                                                                           \
        awc_frame_header *awc_header = (awc_frame_header *)(void *)(frame)-1;                      \
        if (__atomic_sub_fetch(&awc_header->references, count, __ATOMIC_ACQ_REL) == 0)             \
            AWC_FRAME_FREE(awc_header);                                                            \
    } while (0)

static inline void awc_object_ignore(awc_object *object)
{
    (void)object;
}

static inline awc_error *awc_frame_error(void)
{
    static awc_error out_of_memory = {{awc_object_ignore, awc_object_ignore}, false};
    return &out_of_memory;
}

/* The body returns this, so a plain `return`, which would strand the task, does not compile. */
typedef struct awc_use_AWC_RETURN {
    bool finished;
} awc_use_AWC_RETURN;

/* The builder is last, so that a host can leave room for one whose size it learns later. */
#define AWC_FRAME_(task, name, params, awaits, locals)                                             \
    typedef union name##_awaiters {                                                                \
        AWC_OPEN_ awaits                                                                           \
    } name##_awaiters;                                                                             \
    typedef struct name##_frame {                                                                  \
        int awc_state;                                                                             \
        task##_result awc_result; /* while a finally clause runs */                                \
        AWC_FIELDS_ params AWC_OPEN_ locals name##_awaiters awc_awaiter;                           \
        task##_builder awc_builder;                                                                \
    } name##_frame;                                                                                \
    AWC_ASSERT_(__alignof__(name##_frame) <= __alignof__(max_align_t),                             \
                "a frame moves to memory that is aligned only as malloc aligns it");

#define AWC_MACHINE_(kind, task, name)                                                             \
    AWC_INLINE awc_use_AWC_RETURN name##_body(name##_frame *self);                                 \
    AWC_INLINE void name##_move_next(void *machine)                                                \
    {                                                                                              \
        if ((kind) == AWC_STRUCT_MACHINE) {                                                        \
            name##_body((name##_frame *)machine);                                                  \
            return;                                                                                \
        }                                                                                          \
        name##_frame *self = *(name##_frame **)machine;                                            \
        awc_frame_retain(self);                                                                    \
        int released = name##_body(self).finished ? 2 : 1;                                         \
        AWC_FRAME_RELEASE_(self, released);                                                        \
    }                                                                                              \
    static void name##_set_state_machine(void *machine, void *boxed)                               \
    {                                                                                              \
        if ((kind) == AWC_STRUCT_MACHINE)                                                          \
            task##_builder_set_state_machine(&((name##_frame *)machine)->awc_builder, boxed);      \
    }                                                                                              \
    static const awc_machine name##_machine = {                                                    \
        (kind) == AWC_STRUCT_MACHINE ? sizeof(name##_frame) : sizeof(name##_frame *),              \
        name##_move_next, name##_set_state_machine};

/* Assigning a frame, unlike memset, lets gcc keep it in registers. A large builder is skipped. */
#define AWC_SMALL_BUILDER_ 256

#define AWC_STUB_(specifiers, kind, task, name, params)                                            \
    AWC_INLINE void name##_start_in(name##_frame *self, task *awc_task AWC_MORE_FORMALS_ params)   \
    {                                                                                              \
        name##_frame *awc_reference = self;                                                        \
        if (sizeof self->awc_builder <= AWC_SMALL_BUILDER_)                                        \
            *self = AWC_ZERO_(name##_frame);                                                       \
        else                                                                                       \
            memset(self, 0, offsetof(name##_frame, awc_builder));                                  \
        task##_builder_create(&self->awc_builder);                                                 \
        AWC_STORES_ params self->awc_state = AWC_STATE_RUNNING;                                    \
        task##_builder_start(&self->awc_builder, AWC_MACHINE_OF_(kind, awc_reference),             \
                             &name##_machine);                                                     \
        task##_builder_task(&self->awc_builder, awc_task);                                         \
    }                                                                                              \
    __attribute__((unused)) specifiers task name(AWC_FORMALS_ params)                              \
    {                                                                                              \
        task awc_task;                                                                             \
        if ((kind) == AWC_STRUCT_MACHINE) {                                                        \
            name##_frame awc_frame;                                                                \
            name##_start_in(&awc_frame, &awc_task AWC_ACTUALS_ params);                            \
            return awc_task;                                                                       \
        }                                                                                          \
        name##_frame *self = (name##_frame *)awc_frame_adopt(                                      \
            AWC_FRAME_ALLOCATE(sizeof(awc_frame_header) + sizeof(name##_frame)));                  \
        if (self) {                                                                                \
            name##_start_in(self, &awc_task AWC_ACTUALS_ params);                                  \
            AWC_FRAME_RELEASE_(self, 1);                                                           \
        } else {                                                                                   \
            task##_builder awc_builder;                                                            \
            task##_builder_create(&awc_builder);                                                   \
            task##_builder_set_exception(&awc_builder, AWC_FRAME_ERROR());                         \
            task##_builder_task(&awc_builder, &awc_task);                                          \
        }                                                                                          \
        return awc_task;                                                                           \
    }

#define AWC_MACHINE_OF_(kind, reference)                                                           \
    ((kind) == AWC_STRUCT_MACHINE ? (void *)(reference) : (void *)&(reference))

/* The two ways out come first, because only this macro knows the builder. Each hands the builder
 * copies, and touches the frame no more: by then another thread may have freed it. */
#define AWC_BODY_(kind, task, name)                                                                \
    AWC_INLINE awc_use_AWC_RETURN name##_body(name##_frame *const self)                            \
    {                                                                                              \
        typedef name##_frame awc_this_frame __attribute__((unused));                               \
        enum {                                                                                     \
            awc_in_finally = 0,                                                                    \
            awc_first_await = __COUNTER__ + 1                                                      \
        };                                                                                         \
        __attribute__((unused)) __typeof__(task##_result_release) *const awc_release_result =      \
            task##_result_release;                                                                 \
        awc_use_AWC_RETURN awc_progress = {false};                                                 \
        awc_exit awc_how = AWC_EXIT_NONE;                                                          \
        awc_error *awc_thrown = NULL;                                                              \
        task##_result awc_result = AWC_ZERO_(task##_result);                                       \
        awc_subscribe_fn *awc_subscribe = NULL, *awc_unsafe_subscribe = NULL;                      \
        name##_awaiters awc_registered;                                                            \
        bool awc_not_suspended = false;                                                            \
        if (0) {                                                                                   \
            name##_frame *awc_reference;                                                           \
        awc_suspend:                                                                               \
            __attribute__((unused));                                                               \
            awc_reference = self;                                                                  \
            if (awc_unsafe_subscribe)                                                              \
                task##_builder_await_unsafe_on_completed(                                          \
                    &self->awc_builder, &awc_registered, awc_unsafe_subscribe,                     \
                    AWC_MACHINE_OF_(kind, awc_reference), &name##_machine);                        \
            else                                                                                   \
                task##_builder_await_on_completed(                                                 \
                    &self->awc_builder, &awc_registered, awc_subscribe,                            \
                    AWC_MACHINE_OF_(kind, awc_reference), &name##_machine);                        \
            awc_not_suspended = AWC_SUSPEND_FAILED();                                              \
            if (awc_not_suspended)                                                                 \
                goto awc_resume;                                                                   \
            return awc_progress;                                                                   \
        awc_leave:                                                                                 \
            self->awc_state = AWC_STATE_FINISHED;                                                  \
            if (awc_how == AWC_EXIT_THROW)                                                         \
                task##_builder_set_exception(&self->awc_builder, awc_thrown);                      \
            else                                                                                   \
                task##_builder_set_result(&self->awc_builder, &awc_result);                        \
            awc_progress.finished = true;                                                          \
            return awc_progress;                                                                   \
        }                                                                                          \
    awc_resume:                                                                                    \
        do {                                                                                       \
            switch ((__int128)self->awc_state) {                                                   \
            default:

#define AWC_AWAIT_(type, operand, result, counter)                                                 \
    do {                                                                                           \
        type awc_awaiter;                                                                          \
        awc_awaiter = (operand);                                                                   \
        if (!type##_is_completed(&awc_awaiter)) {                                                  \
            self->awc_state = (counter)-awc_first_await;                                           \
            self->awc_awaiter.type##_ = awc_awaiter;                                               \
            awc_registered.type##_ = awc_awaiter;                                                  \
            awc_subscribe = type##_on_completed;                                                   \
            awc_unsafe_subscribe = type##_critical(&awc_awaiter);                                  \
            goto awc_suspend;                                                                      \
            AWC_AWAIT_CANNOT_BE_INSIDE_A_SWITCH((counter)-awc_first_await)                         \
            awc_awaiter = self->awc_awaiter.type##_;                                               \
            self->awc_state = AWC_STATE_RUNNING;                                                   \
            if (awc_not_suspended) {                                                               \
                awc_not_suspended = false;                                                         \
                awc_thrown = AWC_SUSPEND_ERROR(type##_is_completed(&awc_awaiter));                 \
                if (awc_thrown) {                                                                  \
                    AWC_LEAVE_(AWC_EXIT_THROW);                                                    \
                }                                                                                  \
            }                                                                                      \
        }                                                                                          \
        awc_thrown = type##_get_result(&awc_awaiter, result);                                      \
        if (awc_thrown) {                                                                          \
            AWC_LEAVE_(AWC_EXIT_THROW);                                                            \
        }                                                                                          \
    } while (0)

/* The labels differ in the method's 128-bit switch, and collide in a narrower one of the user's,
 * where the method could never reach them. */
#define AWC_AWAIT_CANNOT_BE_INSIDE_A_SWITCH(state)                                                 \
    case (state):                                                                                  \
    case ((__int128)1 << 64) + (state):

#define AWC_CRITICAL_(type, subscribe)                                                             \
    __attribute__((unused)) AWC_INLINE awc_subscribe_fn *type##_critical(type *awaiter)            \
    {                                                                                              \
        (void)awaiter;                                                                             \
        return subscribe;                                                                          \
    }

#ifdef __cplusplus
#define AWC_ASSERT_ static_assert
#define AWC_ZERO_(type) type()
#define AWC_IS_VOID_(value) __is_same(__typeof__(value), awc_void)
#else
#define AWC_ASSERT_ _Static_assert
#define AWC_ZERO_(type)                                                                            \
    (type)                                                                                         \
    {                                                                                              \
        0                                                                                          \
    }
#define AWC_IS_VOID_(value) __builtin_types_compatible_p(__typeof__(value), awc_void)
#endif

/* Local labels and __int128 are extensions that both gcc and clang have. */
#define AWC_DIAGNOSTICS_BEGIN_                                                                     \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wpedantic\"")                \
        _Pragma("GCC diagnostic ignored \"-Wshadow\"")                                             \
            _Pragma("GCC diagnostic error \"-Wreturn-type\"")
#define AWC_DIAGNOSTICS_END_ _Pragma("GCC diagnostic pop")

/* AWC_PARAMS makes five lists; each of these picks one. */
#define AWC_FIELDS_(fields, formals, more_formals, actuals, stores) AWC_OPEN_ fields
#define AWC_FORMALS_(fields, formals, more_formals, actuals, stores) AWC_OPEN_ formals
#define AWC_MORE_FORMALS_(fields, formals, more_formals, actuals, stores) AWC_OPEN_ more_formals
#define AWC_ACTUALS_(fields, formals, more_formals, actuals, stores) AWC_OPEN_ actuals
#define AWC_STORES_(fields, formals, more_formals, actuals, stores) AWC_OPEN_ stores

#define AWC_FIELD_(pair) AWC_DECLARATION_ pair;
#define AWC_FORMAL_(pair) , AWC_DECLARATION_ pair
#define AWC_ACTUAL_(pair) , AWC_NAME_ pair
#define AWC_STORE_(pair) self->AWC_NAME_ pair = AWC_NAME_ pair;
#define AWC_AWAITER_FIELD_(type) type type##_;
#define AWC_DECLARATION_(type, name) type name
#define AWC_NAME_(type, name) name

#define AWC_OPEN_(...) __VA_ARGS__
#define AWC_REST_(...) AWC_REST_OF_(__VA_ARGS__)
#define AWC_REST_OF_(first, ...) __VA_ARGS__
#define AWC_NINTH_(a, b, c, d, e, f, g, h, ninth, ...) ninth
#define AWC_EACH_(m, ...)                                                                          \
    AWC_NINTH_(__VA_ARGS__, AWC_EACH8_, AWC_EACH7_, AWC_EACH6_, AWC_EACH5_, AWC_EACH4_,            \
               AWC_EACH3_, AWC_EACH2_, AWC_EACH1_, )                                               \
    (m, __VA_ARGS__)
#define AWC_EACH1_(m, a) m(a)
#define AWC_EACH2_(m, a, ...) m(a) AWC_EACH1_(m, __VA_ARGS__)
#define AWC_EACH3_(m, a, ...) m(a) AWC_EACH2_(m, __VA_ARGS__)
#define AWC_EACH4_(m, a, ...) m(a) AWC_EACH3_(m, __VA_ARGS__)
#define AWC_EACH5_(m, a, ...) m(a) AWC_EACH4_(m, __VA_ARGS__)
#define AWC_EACH6_(m, a, ...) m(a) AWC_EACH5_(m, __VA_ARGS__)
#define AWC_EACH7_(m, a, ...) m(a) AWC_EACH6_(m, __VA_ARGS__)
#define AWC_EACH8_(m, a, ...) m(a) AWC_EACH7_(m, __VA_ARGS__)

#endif
