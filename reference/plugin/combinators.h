/* The runtime's combinators and tokens, over tasks whose result is an awc_value. */
#ifndef AWRT_PLUGIN_COMBINATORS_H
#define AWRT_PLUGIN_COMBINATORS_H

#include <awaitcheck/plugin.h>

awc_combine_fn combine_all, combine_any;
void combine_with_token(void *task, void *token, awc_combined_fn *combined, void *observer);
void *token_create(void);
void token_cancel(void *token);
void token_drop(void *token);

#endif
