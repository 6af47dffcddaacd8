/* A plugin's AWC_SCENARIOs, as subjects. */
#include "hosts/native/worker/host.h"

#define AWC_SCENARIO_TYPES_ONLY
#include <awaitcheck/scenario.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct loaded_scenario {
    awc_loaded_type type; /* empty */
    const awc_scenario *scenario;
} loaded_scenario;

void awc_native_run_scenario(awc_test *t)
{
    const loaded_scenario *loaded = t->subject->host_data;
    char thrown[200] = "";
    loaded->scenario->run(thrown, sizeof thrown);
    if (thrown[0])
        awc_fail_with(t, AWC_BREACH_GENERAL, AWC_SYMPTOM_WRONG, "The scenario threw %s.", thrown);
}

size_t awc_native_count_scenarios(const awc_scenario_list *list)
{
    return list ? (size_t)(list->end - list->first) : 0;
}

/* Compilers list them in different orders, and every worker has to number them alike. */
static int by_name(const void *first, const void *second)
{
    return strcmp(((const awc_subject *)first)->name, ((const awc_subject *)second)->name);
}

const char *awc_native_describe_scenarios(const awc_scenario_list *list, awc_subject *subjects)
{
    static loaded_scenario *loaded;
    static char error[200];
    size_t count = awc_native_count_scenarios(list);
    loaded = calloc(count + 1, sizeof *loaded);
    if (!loaded)
        return "out of memory";
    for (size_t i = 0; i < count; i++) {
        const awc_scenario *scenario = loaded[i].scenario = list->first[i];
        subjects[i] = (awc_subject){.name = scenario->name,
                                    .file = scenario->file,
                                    .line = scenario->line,
                                    .role = AWC_ROLE_SCENARIO,
                                    .features = AWC_COUNTED,
                                    .language = "C",
                                    .ops = &awc_native_ops,
                                    .host_data = &loaded[i]};
    }
    qsort(subjects, count, sizeof *subjects, by_name);
    for (size_t i = 1; i < count; i++) {
        if (by_name(&subjects[i - 1], &subjects[i]) == 0) {
            snprintf(error, sizeof error, "it has two scenarios named %s", subjects[i].name);
            return error;
        }
    }
    return NULL;
}
