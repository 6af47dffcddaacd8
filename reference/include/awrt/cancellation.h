/* A cancellation token and its source, in one counted object. */
#ifndef AWRT_CANCELLATION_H
#define AWRT_CANCELLATION_H

#include "error.h"

AWRT_BEGIN_C

/* Every function takes NULL, as a token that is never cancelled. */
typedef struct awrt_token awrt_token;

/* The caller's memory for one callback. It must not move while it is registered. */
typedef struct awrt_registration {
    awc_continuation callback;
    struct awrt_registration *next, **link;
} awrt_registration;

/* NULL without memory. */
awrt_token *awrt_token_create(void);
awrt_token *awrt_token_retain(awrt_token *token);
void awrt_token_release(awrt_token *token);

/* Runs the callbacks on this thread, newest first, with no lock held. */
void awrt_token_cancel(awrt_token *token);
bool awrt_token_is_cancelled(awrt_token *token);

/* False, and nothing is registered, if the token has been cancelled. */
bool awrt_token_register(awrt_token *token, awrt_registration *registration,
                         awc_continuation callback);
/* True if the callback will never run. False if it has been taken to run, and may be running. */
bool awrt_token_unregister(awrt_token *token, awrt_registration *registration);

#define AWRT_CANCELLED() AWRT_ERROR(ECANCELED, "the operation was cancelled")

/* For the body of an async method. */
#define AWRT_THROW_IF_CANCELLED(token)                                                             \
    do {                                                                                           \
        if (awrt_token_is_cancelled(token))                                                        \
            AWC_THROW(AWRT_CANCELLED());                                                           \
    } while (0)

AWRT_END_C

#endif
