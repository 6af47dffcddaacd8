/* What passes between a worker and its parent. The parent writes a request into the shared page
 * and a byte to the socket; the worker fills in the page and writes a byte back. */
#ifndef AWC_CORE_CHANNEL_H
#define AWC_CORE_CHANNEL_H

#include "core/briefing.h"
#include "core/observation.h"

enum {
    AWC_SOCKET_FD = 3,
    AWC_PAGE_FD = 4,
    AWC_MAX_NAME = 1024,
};

typedef enum awc_command {
    AWC_DESCRIBE,
    AWC_RUN,
    AWC_FIND_OBSTACLE, /* runs the subject's find_obstacle in place of the rule's case */
} awc_command;

typedef struct awc_request {
    int32_t command;
    uint32_t subject;
    int32_t rule;
    int32_t form;
    uint32_t variant;
    char schedule[AWC_MAX_SCHEDULE]; /* empty unless one is replayed */
} awc_request;

/* What a rule's case has to run on a subject. */
typedef struct awc_plan {
    uint32_t variants[AWC_FORM_COUNT];
    uint8_t prefers_scheduler, is_heavy;
    char skip_reason[80]; /* if there are none */
} awc_plan;

typedef struct awc_description {
    char error[1024]; /* why the artefact could not be loaded */
    uint32_t subject_count;
    char name[AWC_MAX_NAME];
    awc_location location;
    awc_location members[AWC_MAX_MEMBERS]; /* each has its name as its function */
    int32_t role;
    int32_t standing;
    char standing_reason[1024];
    char fire_and_forget_reason[256];
    uint8_t can_find_obstacles;
    uint8_t is_coroutine; /* a C++ coroutine type */
    awc_plan plans[AWC_RULE_COUNT];
} awc_description;

typedef struct awc_page {
    awc_request request;
    awc_briefing briefing;
    awc_description description;
    awc_observation observation;
} awc_page;

#endif
