/* Loads a plugin, and reads each table's features and shape. */
#include "hosts/native/worker/coroutines/subject.h"
#include "hosts/native/worker/host.h"
#include "hosts/native/worker/members.h"
#include "hosts/native/worker/native.h"
#include "hosts/native/worker/undefined.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_SUBJECTS = 10000,
};

/* Kept here so that a leak checker sees them. */
static awc_subject *subjects;
static awc_loaded_type *types;

AWC_PRINTF(1) static const char *text(const char *format, ...)
{
    char *result = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&result, format, arguments);
    va_end(arguments);
    return length < 0 ? "out of memory" : result;
}

void awc_native_count_allocations(int64_t (*allocated_bytes)(void), int64_t (*live_bytes)(void),
                                  void (*locate_leak)(awc_test *t, void (*leak)(awc_test *t)))
{
    awc_native_ops.locate_leak = locate_leak;
    awc_native_ops.allocated_bytes = allocated_bytes;
    awc_native_ops.live_bytes = live_bytes;
}

static bool has_builder(const awc_task_type *type)
{
    return type->create || type->start || type->await_on_completed ||
           type->await_unsafe_on_completed || type->set_result || type->set_exception || type->task;
}

static bool has_awaiter(const awc_task_type *type)
{
    return type->is_completed || type->on_completed || type->get_result || type->source_create;
}

static uint32_t features_of(const awc_task_type *type)
{
    bool builder = has_builder(type);
    bool awaiter = has_awaiter(type);
    const struct {
        uint32_t feature;
        bool present;
    } checks[] = {
        {AWC_COUNTED | AWC_SUCCESS | AWC_OVERLAP | AWC_ANY_AWAITER, true},
        {AWC_BUILDER, builder},
        {AWC_AWAITER, awaiter},
        {AWC_SOURCE, type->source_create != NULL},
        {AWC_FIRE_AND_FORGET, builder && !awaiter},
        {AWC_FAILING_SOURCE, type->source_set_result},
        {AWC_TRY_COMPLETION, type->source_try_set_result},
        {AWC_CONTROLLED, builder || type->source_set_result},
        {type->valueless ? AWC_VALUELESS : AWC_RESULT, true},
        {AWC_CRITICAL, type->unsafe_on_completed != NULL},
        {AWC_STATUS, type->status != NULL},
        {AWC_CLONE, type->clone != NULL},
        {AWC_CONTEXT, type->local_get && type->local_set},
        {AWC_SUPPRESS_FLOW, type->suppress_flow && type->local_get && type->local_set},
        {AWC_SYNC_CONTEXT, type->sync_context_swap != NULL},
        {AWC_ALLOCATIONS, awc_native_ops.allocated_bytes != NULL},
        {AWC_ADAPTED, true},
    };
    uint32_t features = 0;
    for (size_t i = 0; i < sizeof checks / sizeof *checks; i++)
        features |= checks[i].present ? checks[i].feature : 0;
    return features;
}

#define MISSING(member) !type->member ? #member

static const char *missing_builder_member(const awc_task_type *type)
{
    return MISSING(create)
        : MISSING(start)
        : MISSING(await_on_completed)
        : MISSING(await_unsafe_on_completed)
        : MISSING(set_result) : MISSING(set_exception) : has_awaiter(type) && MISSING(task) : NULL;
}

static const char *missing_awaiter_member(const awc_task_type *type)
{
    bool finished_by_kit = type->source_create && (has_builder(type) || type->source_set_result ||
                                                   type->source_set_exception);
    return MISSING(is_completed)
        : MISSING(on_completed)
        : MISSING(get_result)
        : MISSING(drop)
        : MISSING(task_size)
        : finished_by_kit &&
          MISSING(source_set_result) : finished_by_kit && MISSING(source_set_exception) : NULL;
}

/* The optional members that come in groups. */
static const char *missing_companion(const awc_task_type *type)
{
    bool tries = type->source_try_set_result || type->source_try_set_exception;
    bool cancels =
        type->token_create || type->token_cancel || type->token_drop || type->with_cancellation;
    bool needs_source = tries || cancels || type->when_all || type->when_any;
    return needs_source &&
           MISSING(source_create)
        : needs_source &&
          MISSING(source_set_result)
        : tries &&
          MISSING(source_try_set_result)
        : tries &&
          MISSING(source_try_set_exception)
        : tries &&
          MISSING(source_drop)
        : cancels &&
          MISSING(token_create)
        : cancels &&
          MISSING(token_cancel)
        : cancels && MISSING(token_drop) : cancels && MISSING(with_cancellation) : NULL;
}

static awc_role role_of(const awc_task_type *type)
{
    if (has_builder(type))
        return has_awaiter(type) ? AWC_ROLE_TASK_TYPE : AWC_ROLE_FIRE_AND_FORGET;
    return type->source_set_result ? AWC_ROLE_SOURCE : AWC_ROLE_SWITCH;
}

static const char *lacks(const char *member)
{
    return member ? text("The plugin's table has no `%s`.", member) : NULL;
}

static void describe(awc_subject *subject, awc_loaded_type *loaded)
{
    awc_task_type *type = &loaded->table;
    type->valueless |= !has_awaiter(type);
    *subject = (awc_subject){
        .name = type->name,
        .language = "C",
        .fire_and_forget_reason =
            has_builder(type) && !has_awaiter(type) ? "its table has no awaiter" : NULL,
        .role = role_of(type),
        .overloads = loaded->overloads,
        .overload_count = awc_native_list_overloads(type, loaded->overloads),
        .features = features_of(type),
        .result_types = type->valueless
                            ? 1U << AWC_TYPE_DEFAULT
                            : 1U << AWC_TYPE_DEFAULT | 1U << AWC_TYPE_OBJECT | 1U << AWC_TYPE_WIDE,
        .consumers = loaded->consumer_names,
        .ops = &awc_native_ops,
        .host_data = type,
    };
    for (const awc_consumer *way = type->consumers;
         way && way->name && subject->consumer_count < AWC_MAX_CONSUMERS; way++)
        loaded->consumer_names[subject->consumer_count++] = way->name;
    if (has_builder(type))
        subject->shape_faults[AWC_SHAPE_MEMBERS] = lacks(missing_builder_member(type));
    if (has_awaiter(type))
        subject->shape_faults[AWC_SHAPE_AWAITER] = lacks(missing_awaiter_member(type));

    if (type->builder_size > AWC_MAX_BUILDER_SIZE || type->task_size > AWC_MAX_TASK_SIZE) {
        subject->standing = AWC_UNDRIVABLE;
        subject->standing_reason = text("a builder may have at most %d bytes, and a task %d",
                                        AWC_MAX_BUILDER_SIZE, AWC_MAX_TASK_SIZE);
    } else if (!has_builder(type) && !type->source_create) {
        subject->standing = AWC_UNDRIVABLE;
        subject->standing_reason = "its table has neither a builder nor `source_create`";
    } else if (type->consumers && type->consumers[subject->consumer_count].name) {
        subject->standing = AWC_UNDRIVABLE;
        subject->standing_reason =
            text("its table may have at most %d consumers", AWC_MAX_CONSUMERS);
    } else if (missing_companion(type)) {
        subject->standing = AWC_UNDRIVABLE;
        subject->standing_reason =
            text("its table has members that also need `%s`", missing_companion(type));
    }
}

static void link_twins(const awc_plugin *plugin, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t twin = 0; twin < count && types[i].table.generic_twin; twin++) {
            if (types[i].table.generic_twin == plugin->types[twin] && twin != i) {
                subjects[i].twin = &subjects[twin];
                subjects[i].features |= AWC_TWIN;
            }
        }
    }
}

static awc_catalog read_plugin(const awc_plugin *plugin, const struct awc_scenario_list *scenarios)
{
    if (plugin->abi_version != AWC_ABI_VERSION) {
        return (awc_catalog){
            .error =
                text("it was built for plugin ABI version %u, and this awaitcheck has version %d",
                     plugin->abi_version, AWC_ABI_VERSION)};
    }
    size_t count = 0;
    while (plugin->types && plugin->types[count]) {
        if (++count > MAX_SUBJECTS)
            return (awc_catalog){.error = text("it has more than %d subjects", MAX_SUBJECTS)};
    }
    size_t scenario_count = awc_native_count_scenarios(scenarios);
    if (scenario_count > MAX_SUBJECTS)
        return (awc_catalog){.error = text("it has more than %d scenarios", MAX_SUBJECTS)};
    subjects = calloc(count + scenario_count + 1, sizeof *subjects);
    types = calloc(count + 1, sizeof *types);
    if (!subjects || !types)
        return (awc_catalog){.error = "out of memory"};

    /* A table from another release of the header is shorter or longer than this one's. */
    size_t size =
        plugin->type_size < sizeof(awc_task_type) ? plugin->type_size : sizeof(awc_task_type);
    for (size_t i = 0; i < count; i++) {
        memcpy(&types[i].table, plugin->types[i], size);
        if (!types[i].table.name || !types[i].table.name[0])
            return (awc_catalog){.error = text("its task type number %zu has no name", i + 1)};
        (types[i].table.coroutine ? awc_describe_coroutine : describe)(&subjects[i], &types[i]);
        awc_native_place_members(&subjects[i], plugin);
    }
    link_twins(plugin, count);
    const char *error = awc_native_describe_scenarios(scenarios, subjects + count);
    return error ? (awc_catalog){.error = error} : (awc_catalog){subjects, count + scenario_count};
}

static const char *explain_failed_load(const char *path)
{
    const char *reason = text("%s", dlerror());
    size_t length = strlen(path);
    if (strncmp(reason, path, length) == 0 && reason[length] == ':')
        reason += length + 2;
    char names[800];
    if (strstr(reason, "undefined symbol") &&
        awc_list_undefined_symbols(path, names, sizeof names) > 1)
        return text("it cannot be loaded: undefined symbols: %s", names);
    return text("it cannot be loaded: %s", reason);
}

awc_catalog awc_native_load(int argc, char **argv)
{
    if (argc < 1)
        return (awc_catalog){.error = "no plugin was named"};
    void *library = dlopen(argv[0], RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return (awc_catalog){.error = explain_failed_load(argv[0])};
    const awc_plugin *plugin = dlsym(library, "awc_plugin_entry");
    const struct awc_scenario_list *scenarios = dlsym(library, "awc_scenarios_entry");
    if (!plugin && !scenarios)
        return (awc_catalog){.error = "it is not a plugin: it does not use AWC_PLUGIN from "
                                      "<awaitcheck/plugin.h>, or AWC_SCENARIO"};
    return read_plugin(plugin ? plugin : &(awc_plugin){AWC_ABI_VERSION}, scenarios);
}
