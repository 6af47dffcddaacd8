/* What passes between the host and the managed driver. driver/Native.cs, Entry.cs and
 * Vocabulary.cs mirror it. */
#ifndef AWC_HOSTS_DOTNET_WORKER_BRIDGE_H
#define AWC_HOSTS_DOTNET_WORKER_BRIDGE_H

#include "core/method.h"

#include <assert.h>

typedef enum awc_dotnet_request {
    DO_OPEN,
    DO_CLOSE,
    DO_BEGIN,
    DO_END,
    DO_CALL,
    DO_MAKE_SOURCE,
    DO_INVOKE,
    DO_FINISH_SOURCE,
    DO_TRY_FINISH_SOURCE,
    DO_RESET_SOURCE,
    DO_IS_COMPLETED,
    DO_SUBSCRIBE,
    DO_READ,
    DO_DROP,
    DO_CLONE,
    DO_STATUS,
    DO_SAME_TASK,
    DO_CONSUME,
    DO_HOLDS,
    DO_FORGET,
    DO_CONTEXT_GET,
    DO_CONTEXT_SET,
    DO_CONTEXT_SUPPRESS,
    DO_SYNC_SWAP,
    DO_RUN_IN_SCHEDULER,
    DO_ALLOCATED_BYTES,
    DO_COLLECT,
    DO_DISCARD,
    DO_PUMP,
    DO_HOLD_POOL,
    DO_FIND_UNSET_STATE,
    DO_FIND_STACK,
    DO_ACTIVITY,
} awc_dotnet_request;

typedef struct awc_dotnet_call {
    awc_call *call;
    void **handle; /* set before the method starts */
    int32_t subject, form, method, machine_size, result_type, tracks_lifetime, in_long_loop;
} awc_dotnet_call;

typedef struct awc_dotnet_invocation {
    awc_call *instance, *holder, *token;
    awc_call *const *inputs;
    awc_sync *context;
    int64_t number;
    int32_t overload, input_count, ending;
} awc_dotnet_invocation;

typedef struct awc_dotnet_callbacks {
    void *(*handle_of)(awc_call *call);
    void (*method_next)(awc_call *call, awc_locals *locals, awc_instruction *instruction);
    bool (*method_awaited)(awc_call *call, const awc_outcome *outcome);
    void (*method_finally)(awc_call *call);
    void (*method_locals_damaged)(awc_call *call);
    void (*method_set_state_machine)(awc_call *call);
    bool (*probe_is_completed)(awc_probe *probe);
    int64_t (*probe_register)(awc_probe *probe, awc_subscription how, awc_continuation continuation,
                              int64_t identity);
    int64_t (*probe_get_result)(awc_probe *probe, bool awaiter_was_written);
    void (*call_deliver)(awc_call *call, const awc_outcome *outcome);
    void (*sync_post)(awc_sync *sync, awc_continuation work);
    void (*sync_operation_started)(awc_sync *sync);
    void (*sync_operation_completed)(awc_sync *sync);
    void (*stray_error)(awc_test *t, awc_route route, const awc_outcome *error);
    void (*cannot_drive)(awc_test *t, const char *reason);
    void (*side_effect_missed)(awc_call *call);
    void (*add_result)(awc_call *call, int64_t number);
} awc_dotnet_callbacks;

typedef int64_t awc_dotnet_serve(awc_dotnet_request request, intptr_t target, int64_t first,
                                 int64_t second);
typedef awc_dotnet_serve *awc_dotnet_connect(const awc_dotnet_callbacks *callbacks,
                                             const char *folder, const char *original_folder);

/* A change in the core that trips one of these has to be made in the driver too. */
static_assert(sizeof(awc_locals) == 8 && sizeof(awc_outcome) == 24 && sizeof(awc_instruction) == 32,
              "driver/Native.cs");
static_assert(AWC_VALUE_UNKNOWN == 1 && AWC_KEEPS_TOKEN == 8, "driver/Native.cs");
static_assert(AWC_TYPE_TASK == 7 && AWC_TYPE_COUNT == 8 && AWC_SHAPE_AWAITER == 5 &&
                  AWC_INTERNAL == 3 && AWC_FORM_SOURCE == 2 && AWC_METHOD_WATCHED == 2 &&
                  AWC_STATUS_CANCELLED == 3 && AWC_OP_AWAIT_FOREIGN == 7 &&
                  AWC_FOREIGN_DELAY == 4 && AWC_THROWING_ON_COMPLETED == 2 &&
                  AWC_ROUTE_UNOBSERVED == 3 && AWC_HELD_OUTCOME == 1 && AWC_TIMED == 2 &&
                  AWC_ERROR_KIND_COUNT == 5 && AWC_CANCELLED == 3,
              "driver/Vocabulary.cs");
static_assert(AWC_ROLE_COUNT == 11 && AWC_MEMBER_COUNT == 25 && AWC_HAS_ONE_CALLER == 64,
              "driver/Vocabulary.cs");
static_assert(AWC_ERROR_STRIDE == 8, "driver/Errors.cs");

#endif
