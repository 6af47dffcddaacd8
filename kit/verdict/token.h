/* A replay token: SUBJECT.RULE.FORM VARIANT[.SCHEDULE], such as 1k3f9a.locals-survive.s2. */
#ifndef AWC_VERDICT_TOKEN_H
#define AWC_VERDICT_TOKEN_H

#include "core/channel.h"
#include "system/error.h"

typedef struct awc_token {
    uint32_t subject_hash;
    awc_request request; /* all but its subject */
} awc_token;

uint32_t awc_subject_hash(const char *name);
char *awc_token_format(const awc_token *token);
bool awc_token_parse(const char *text, awc_token *token, GError **error);

#endif
