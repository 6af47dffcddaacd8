/* Reads the list of subjects that generator/Manifest.cs wrote: a key, a tab and a value a line.
 * All that is allocated here lasts as long as the worker. */
#include "host.h"
#include "ops.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FEATURE_NAME(name, reason) #name,
static const char *const feature_names[] = {AWC_FEATURES(FEATURE_NAME)};

static int number(const char *text)
{
    return (int)strtol(text, NULL, 10);
}

static bool add_feature(awc_subject *subject, const char *name)
{
    for (unsigned bit = 0; bit < AWC_FEATURE_COUNT; bit++) {
        if (strcmp(feature_names[bit], name) == 0) {
            subject->features |= 1U << bit;
            return true;
        }
    }
    return false;
}

static bool add_consumer(awc_subject *subject, const char *name)
{
    const char **names = reallocarray((void *)subject->consumers,
                                      (size_t)subject->consumer_count + 1, sizeof *names);
    if (!names)
        return false;
    names[subject->consumer_count++] = name;
    subject->consumers = names;
    return true;
}

/* Its member, traits, inputs and name, each followed by a space, and then its code. */
static bool add_overload(awc_subject *subject, char *fields)
{
    const char *words[4];
    for (size_t i = 0; i < 4; i++)
        words[i] = strsep(&fields, " ");
    awc_overload *all =
        fields ? reallocarray((void *)subject->overloads, subject->overload_count + 1, sizeof *all)
               : NULL;
    if (!all)
        return false;
    all[subject->overload_count++] = (awc_overload){number(words[0]), (uint32_t)number(words[1]),
                                                    number(words[2]), words[3], fields};
    subject->overloads = all;
    return true;
}

/* Its name and its line, each followed by a space, and then its file. */
static bool add_member(awc_subject *subject, char *fields)
{
    const char *name = strsep(&fields, " "), *line = strsep(&fields, " ");
    for (int i = 0; fields && i < AWC_MAX_MEMBERS; i++) {
        if (!subject->members[i].name) {
            subject->members[i] = (awc_member_place){name, fields, number(line)};
            return true;
        }
    }
    return false;
}

static bool set_field(awc_subject *subject, awc_catalog all, const char *key, char *value)
{
    if (strcmp(key, "overload") == 0)
        return add_overload(subject, value);
    if (strcmp(key, "member") == 0)
        return add_member(subject, value);
    if (strcmp(key, "feature") == 0)
        return add_feature(subject, value);
    if (strcmp(key, "consumer") == 0)
        return add_consumer(subject, value);

    if (strcmp(key, "file") == 0)
        subject->file = value;
    else if (strcmp(key, "line") == 0)
        subject->line = number(value);
    else if (strcmp(key, "role") == 0)
        subject->role = (awc_role)number(value);
    else if (strcmp(key, "standing") == 0)
        subject->standing = (awc_standing)number(value);
    else if (strcmp(key, "reason") == 0)
        subject->standing_reason = value;
    else if (strcmp(key, "fire-and-forget") == 0)
        subject->fire_and_forget_reason = value;
    else if (strcmp(key, "returns") == 0)
        subject->return_type = value;
    else if (strcmp(key, "attribute") == 0)
        subject->method_attribute = value;
    else if (strcmp(key, "rows") == 0)
        subject->extra_variants = (unsigned)number(value) - 1;
    else if (strcmp(key, "types") == 0)
        subject->result_types = (uint32_t)number(value);
    else if (strcmp(key, "twin") == 0 && (size_t)number(value) < all.count)
        subject->twin = &all.subjects[number(value)];
    else if (strncmp(key, "fault ", 6) == 0 && (unsigned)number(key + 6) < AWC_SHAPE_COUNT)
        subject->shape_faults[number(key + 6)] = value;
    else
        return false;
    return true;
}

static char *read_manifest(const char *folder)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/subjects", folder);
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    static char *text;
    size_t capacity = 0;
    ssize_t length = getdelim(&text, &capacity, '\0', file);
    fclose(file);
    return length > 0 ? text : NULL;
}

awc_catalog awc_dotnet_load(int argc, char **argv, const awc_subject_ops *scenario_ops)
{
    static awc_dotnet_library library;
    const awc_catalog damaged = {.error = "the list of its types in the cache cannot be read"};
    if (argc != 3)
        return (awc_catalog){.error = "the .NET worker takes three folders"};
    char *rest = read_manifest(argv[0]);
    if (!rest)
        return damaged;

    size_t count = (size_t)number(strsep(&rest, "\n")), found = 0;
    awc_subject *subjects = calloc(count + 1, sizeof *subjects);
    library = (awc_dotnet_library){argv[0], argv[1], argv[2], subjects,
                                   calloc(count + 1, sizeof(char *))};
    awc_catalog catalog = {subjects, count};
    while (subjects && library.test_methods && rest && *rest) {
        char *value = strsep(&rest, "\n");
        const char *key = strsep(&value, "\t");
        if (value && strcmp(key, "subject") == 0 && found < count)
            subjects[found++] = (awc_subject){
                .name = value, .language = "C#", .ops = &awc_dotnet_ops, .host_data = &library};
        else if (value && found && strcmp(key, "test") == 0)
            library.test_methods[found - 1] = value;
        else if (!value || !found || !set_field(&subjects[found - 1], catalog, key, value))
            return damaged;
    }
    for (size_t i = 0; i < found; i++) {
        if (subjects[i].role == AWC_ROLE_SCENARIO)
            subjects[i].ops = scenario_ops;
    }
    return found == count ? catalog : damaged;
}
