/* A trace laid out in columns, for the text and HTML reports to draw. */
#ifndef AWC_REPORT_TIMELINE_H
#define AWC_REPORT_TIMELINE_H

#include "verdict/results.h"

typedef enum awc_row_kind {
    AWC_ROW_EVENT,
    AWC_ROW_ARROW,  /* an event that copies the machine from its column into the next */
    AWC_ROW_SWITCH, /* the thread of this column takes over */
    AWC_ROW_ACROSS, /* an event outside every copy */
    AWC_ROW_GAP,    /* stands for events that were left out */
} awc_row_kind;

typedef struct awc_timeline_row {
    awc_row_kind kind;
    unsigned column;
    char *text;
    char *note; /* the state field, or the file and line; or "" */
} awc_timeline_row;

typedef struct awc_timeline {
    GPtrArray *headings; /* char *; a single empty one for a plain list */
    GArray *rows;        /* awc_timeline_row */
    const char *legend;  /* what the notes' numbers mean, or NULL */
    bool by_copy;        /* the columns are the copies of the state machine */
} awc_timeline;

/* Keeps the start, the end and the events around each thread switch if there are more than
 * `limit`. */
awc_timeline *awc_timeline_new(const GArray *trace, unsigned limit);
void awc_timeline_free(awc_timeline *timeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(awc_timeline, awc_timeline_free)

/* Then each step has to say which call it belongs to. */
bool awc_names_several_calls(const GArray *trace);

#endif
