#include "core/rule.h"

#include "core/subject.h"

#include <pthread.h>
#include <string.h>

const char *const awc_form_names[] = {"struct", "class", "source", NULL};
const char *const awc_level_names[] = {"must", "should", "trait"};
const char *const awc_checker_names[AWC_CHECKER_COUNT] = {"rules", "explore", "tsan", "valgrind"};

int awc_rule_find(const char *id)
{
    for (int rule = 0; rule < AWC_RULE_COUNT; rule++) {
        if (strcmp(awc_rules[rule].id, id) == 0)
            return rule;
    }
    return -1;
}

static int order[AWC_RULE_COUNT], placed_count;
static bool placed[AWC_RULE_COUNT], needs[AWC_RULE_COUNT][AWC_RULE_COUNT];
static pthread_once_t once = PTHREAD_ONCE_INIT;

static void place(int rule)
{
    if (placed[rule])
        return;
    placed[rule] = true;
    for (const int *needed = awc_rules[rule].prerequisites; *needed >= 0; needed++) {
        place(*needed);
        for (int other = 0; other < AWC_RULE_COUNT; other++)
            needs[rule][other] |= other == *needed || needs[*needed][other];
    }
    order[placed_count++] = rule;
}

/* Must rules go first, so that a defect is named by the rule that is about it. */
static void place_all(void)
{
    for (awc_checker checker = 0; checker < AWC_CHECKER_COUNT; checker++) {
        for (awc_level level = AWC_MUST; level <= AWC_TRAIT; level++) {
            for (int rule = 0; rule < AWC_RULE_COUNT; rule++) {
                if (awc_rules[rule].checker == checker && awc_rules[rule].level == level)
                    place(rule);
            }
        }
    }
}

bool awc_rule_needs(int rule, int other)
{
    pthread_once(&once, place_all);
    return needs[rule][other];
}

const int *awc_rule_order(void)
{
    pthread_once(&once, place_all);
    return order;
}

int awc_last_place_of(awc_checker checker)
{
    int place = AWC_RULE_COUNT - 1;
    while (awc_rules[awc_rule_order()[place]].checker != checker)
        place--;
    return place;
}
