/* Variants of the later checkers, which idle threads run before the subject's collector gets to
 * them. A report must not depend on how many processors there are, so only a variant that holds is
 * kept. Any other ends the lookahead for its subject, and the collector runs it in its own place.
 */
#ifndef AWC_RUN_LOOKAHEAD_H
#define AWC_RUN_LOOKAHEAD_H

#include "run/executor.h"

/* More would spend longer on starting their workers than on variants. */
#define AWC_MOST_THREADS_AHEAD 3

/* One for the run. Any thread may call these. */
typedef struct awc_lookahead awc_lookahead;

awc_lookahead *awc_lookahead_new(void);
void awc_lookahead_free(awc_lookahead *self);

/* Runs variants until awc_lookahead_end. */
void awc_lookahead_serve(awc_lookahead *self);
void awc_lookahead_end(awc_lookahead *self);
bool awc_lookahead_has_threads(awc_lookahead *self);

void awc_lookahead_offer(awc_lookahead *self, const awc_executor *owner, awc_request request,
                         const awc_briefing *briefing);
/* Gives what awc_execute would, if the variant has been begun with the owner's briefing. */
bool awc_lookahead_take(awc_lookahead *self, const awc_executor *owner, awc_request request,
                        awc_fact *fact, awc_evidence *evidence);
/* Drops the owner's offers, and stops those that are running. */
void awc_lookahead_withdraw(awc_lookahead *self, const awc_executor *owner);

/* Whether a variant leaves its worker as it was, and gives the later ones nothing to go by. */
bool awc_is_uneventful(const awc_fact *fact, const awc_evidence *evidence);

#endif
