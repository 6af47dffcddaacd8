/* A test of your own, in C or C++, that `awaitcheck explore` runs under every schedule:
 *
 *     AWC_SCENARIO(cancel_races_finish)
 *     {
 *         ... start threads, join them, and assert ...
 *     }
 *
 * Every schedule starts with the globals and the heap as they were when the file was loaded. */
#ifndef AWAITCHECK_SCENARIO_H
#define AWAITCHECK_SCENARIO_H

/* A release build would otherwise pass every scenario. */
#undef NDEBUG
#include <assert.h>
#include <stddef.h>

#ifdef __cplusplus
#include <cstdio>
#include <exception>

extern "C" {
#endif

/* What follows is for the macro and the kit. */

typedef struct awc_scenario {
    const char *name, *file;
    int line;
    /* Describes an exception that leaves the scenario in `thrown`, which starts empty. */
    void (*run)(char *thrown, size_t size);
} awc_scenario;

typedef struct awc_scenario_list {
    const awc_scenario *const *first, *const *end;
} awc_scenario_list;

#ifndef AWC_SCENARIO_TYPES_ONLY

#define AWC_SECTION_END(name, symbol)                                                              \
    extern __attribute__((weak, visibility("hidden")))                                             \
    const awc_scenario *const name[] __asm__(symbol)
AWC_SECTION_END(awc_first_scenario, "__start_awc_scenarios");
AWC_SECTION_END(awc_end_of_scenarios, "__stop_awc_scenarios");

/* Every file defines this, and the linker keeps one. */
extern __attribute__((weak, visibility("default"))) const awc_scenario_list awc_scenarios_entry;
const awc_scenario_list awc_scenarios_entry = {awc_first_scenario, awc_end_of_scenarios};

#endif

#ifdef __cplusplus
}
#endif

#if defined(__cplusplus) && defined(__cpp_exceptions)
#define AWC_RUN_SCENARIO(body, thrown, size)                                                       \
    try {                                                                                          \
        body();                                                                                    \
    } catch (const std::exception &error) {                                                        \
        std::snprintf(thrown, size, "an exception: %s", error.what());                             \
    } catch (...) {                                                                                \
        std::snprintf(thrown, size, "something that is no std::exception");                        \
    }
#else
#define AWC_RUN_SCENARIO(body, thrown, size) (void)(thrown), (void)(size), body();
#endif

#define AWC_SCENARIO(name)                                                                         \
    static void awc_body_of_##name(void);                                                          \
    static void awc_run_##name(char *thrown, size_t size)                                          \
    {                                                                                              \
        AWC_RUN_SCENARIO(awc_body_of_##name, thrown, size)                                         \
    }                                                                                              \
    static const awc_scenario awc_scenario_##name = {#name, __FILE__, __LINE__, awc_run_##name};   \
    __attribute__((used, section("awc_scenarios"))) static const awc_scenario *awc_listed_##name = \
        &awc_scenario_##name;                                                                      \
    static void awc_body_of_##name(void)

#endif
