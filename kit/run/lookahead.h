/* Variants of the later checkers, which idle threads run before the subject's collector gets there.
 *
 * What a variant finds can depend on those that its worker has run before, as on which thread a
 * static constructor ran. So one worker runs a checker's variants in the collector's order, and the
 * collector takes over that worker. A report is then the same however far ahead a thread has got.
 */
#ifndef AWC_RUN_LOOKAHEAD_H
#define AWC_RUN_LOOKAHEAD_H

#include "run/executor.h"

/* One for the run. Any thread may call these. */
typedef struct awc_lookahead awc_lookahead;

awc_lookahead *awc_lookahead_new(void);
void awc_lookahead_free(awc_lookahead *self);

/* Runs variants until awc_lookahead_end. */
void awc_lookahead_serve(awc_lookahead *self);
void awc_lookahead_end(awc_lookahead *self);
bool awc_lookahead_has_threads(awc_lookahead *self);

/* A checker's offers must be the first variants that its owner will ask of a new worker. */
void awc_lookahead_offer(awc_lookahead *self, const awc_executor *owner, awc_request request,
                         const awc_briefing *briefing);
/* Gives what awc_execute would, if the variant has been begun with the owner's briefing. */
bool awc_lookahead_take(awc_lookahead *self, awc_executor *owner, awc_request request,
                        awc_fact *fact, awc_evidence *evidence);
/* Drops the owner's offers, and stops those that are running. */
void awc_lookahead_withdraw(awc_lookahead *self, const awc_executor *owner);

/* True unless the fact may change which variants come next, or their briefing. */
bool awc_is_uneventful(const awc_fact *fact);

#endif
