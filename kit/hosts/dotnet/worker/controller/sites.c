#include "hosts/dotnet/worker/controller/sites.h"

#include "hosts/dotnet/worker/controller/hooks.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct table {
    char path[PATH_MAX];
    char **lines;
    size_t line_count;
} table;

static table of_subject, of_framework;

void awc_sites_open(const char *subject, const char *framework)
{
    snprintf(of_subject.path, PATH_MAX, "%s/sites.tsv", subject);
    snprintf(of_framework.path, PATH_MAX, "%s/sites.tsv", framework);
}

static void read_table(table *sites)
{
    FILE *file = fopen(sites->path, "re");
    if (!file)
        return;
    char *text = NULL;
    size_t capacity = 0;
    ssize_t size = getdelim(&text, &capacity, '\0', file);
    fclose(file);

    size_t count = 0;
    for (ssize_t i = 0; i < size; i++)
        count += text[i] == '\n';
    sites->lines = count ? calloc(count, sizeof *sites->lines) : NULL;
    if (!sites->lines) {
        free(text);
        return;
    }
    while (sites->line_count < count)
        sites->lines[sites->line_count++] = strsep(&text, "\n");
}

/* Copies the column that starts at `at`, and returns where the next one does. */
static const char *copy_column(const char *at, char *column, size_t size)
{
    size_t length = strcspn(at, "\t");
    snprintf(column, size, "%.*s", (int)length, at);
    return at + length + (at[length] == '\t');
}

awc_site awc_site_at(uintptr_t site)
{
    awc_site found = {.format = '-', .action = "runs", .method = "rewritten code"};
    table *sites = site > AWC_FIRST_FRAMEWORK_SITE ? &of_framework : &of_subject;
    site %= AWC_FIRST_FRAMEWORK_SITE;
    if (!sites->lines)
        read_table(sites);
    if (site == 0 || site > sites->line_count)
        return found;

    char format[2];
    const char *at = copy_column(sites->lines[site - 1], format, sizeof format);
    at = copy_column(at, found.action, sizeof found.action);
    at = copy_column(at, found.method, sizeof found.method);
    at = copy_column(at, found.location.file, sizeof found.location.file);
    found.location.line = (int32_t)strtol(at, NULL, 10);
    found.format = format[0];
    return found;
}

static bool is_marked(uintptr_t site, char mark)
{
    if (!of_subject.lines)
        read_table(&of_subject);
    return site > 0 && site <= of_subject.line_count && of_subject.lines[site - 1][0] == mark;
}

bool awc_is_plumbing(uintptr_t site)
{
    return is_marked(site, 'p');
}

bool awc_is_of_test_framework(uintptr_t site)
{
    return is_marked(site, 'a');
}
