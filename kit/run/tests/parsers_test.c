/* Seeded fuzzing of what the run layer reads from outside: replay tokens and a worker's page.
 * AWAITCHECK_FUZZ_ROUNDS makes it longer. */
#include "run/worker.h"
#include "testing/conditions.h"
#include "verdict/token.h"

#include <criterion/criterion.h>

#define ROUNDS(usual) rounds_from("AWAITCHECK_FUZZ_ROUNDS", usual)

static awc_token random_token(GRand *random)
{
    awc_token token = {g_rand_int(random),
                       {AWC_RUN, 0, g_rand_int_range(random, 0, AWC_RULE_COUNT),
                        g_rand_int_range(random, 0, AWC_FORM_COUNT),
                        (uint32_t)g_rand_int_range(random, 0, 100000)}};
    int length = g_rand_boolean(random) ? g_rand_int_range(random, 0, 4)
                                        : g_rand_int_range(random, 0, AWC_MAX_SCHEDULE);
    for (int i = 0; i < length; i++)
        token.request.schedule[i] = "019azAZ"[g_rand_int_range(random, 0, 7)];
    return token;
}

Test(token, survives_the_round_trip)
{
    GRand *random = g_rand_new_with_seed(1);
    for (unsigned round = ROUNDS(2000); round > 0; round--) {
        awc_token token = random_token(random);
        awc_token parsed;
        g_autofree char *text = awc_token_format(&token);
        cr_assert(awc_token_parse(text, &parsed, NULL), "%s", text);
        cr_assert(memcmp(&token, &parsed, sizeof token) == 0, "%s", text);
    }
}

Test(token, a_damaged_one_is_refused_or_in_range)
{
    GRand *random = g_rand_new_with_seed(2);
    int refused = 0;
    for (unsigned round = ROUNDS(5000); round > 0; round--) {
        awc_token token = random_token(random);
        g_autofree char *text = awc_token_format(&token);
        for (int length = (int)strlen(text), edits = g_rand_int_range(random, 1, 4); edits > 0;
             edits--)
            text[g_rand_int_range(random, 0, length)] = (char)g_rand_int(random);
        g_autoptr(GError) error = NULL;
        if (awc_token_parse(text, &token, &error)) {
            cr_assert(token.request.rule >= 0 && token.request.rule < AWC_RULE_COUNT);
            cr_assert(token.request.form >= 0 && token.request.form < AWC_FORM_COUNT);
        } else {
            cr_assert(g_utf8_validate(error->message, -1, NULL) && !strchr(error->message, '\n'));
            refused++;
        }
    }
    cr_assert_gt(refused, 0);
}

#define IS_TEXT(buffer) (memchr(buffer, '\0', sizeof(buffer)) && g_utf8_validate(buffer, -1, NULL))

Test(channel, a_page_of_noise_is_made_safe_to_read)
{
    GRand *random = g_rand_new_with_seed(3);
    awc_page *page = g_new(awc_page, 1);
    for (unsigned round = ROUNDS(100); round > 0; round--) {
        /* With the low bits set, no text has an end. */
        guint32 bits = round % 2 ? 0x01010101 : 0;
        for (size_t i = 0; i < sizeof *page / sizeof(guint32); i++)
            ((guint32 *)page)[i] = g_rand_int(random) | bits;
        awc_observation *observation = &page->observation;

        awc_observation_make_safe(observation);
        awc_description_make_safe(&page->description);

        cr_assert((unsigned)observation->breach < AWC_BREACH_COUNT &&
                  (unsigned)observation->symptom < AWC_SYMPTOM_COUNT &&
                  (unsigned)observation->conclusion <= AWC_CANNOT_CHECK);
        cr_assert((unsigned)observation->evidence.coverage <= AWC_SAMPLED &&
                  observation->event_count <= AWC_MAX_EVENTS);
        bool whole = IS_TEXT(observation->summary) && IS_TEXT(observation->listing) &&
                     IS_TEXT(observation->value) && IS_TEXT(observation->schedule) &&
                     IS_TEXT(observation->location.file) && IS_TEXT(observation->evidence.note) &&
                     IS_TEXT(page->description.name) && IS_TEXT(page->description.error) &&
                     IS_TEXT(page->description.standing_reason) &&
                     IS_TEXT(page->description.plans[1].skip_reason);
        for (unsigned i = 0; i < observation->event_count; i++) {
            const awc_event *event = &observation->events[i];
            whole &= IS_TEXT(event->text) && IS_TEXT(event->location.file) &&
                     event->kind <= AWC_EVENT_SWITCH && event->copy <= AWC_COPY_OBJECT;
        }
        cr_assert(whole);
    }
}
