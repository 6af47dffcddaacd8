#include "support.h"

#define ADDITIONS AWC_SOURCE_DIR "/cases/mutants/races-dotnet/additions/"

char *job_with(const char *name)
{
    g_autofree char *addition = g_strconcat(ADDITIONS, name, ".cs", NULL);
    return g_strconcat(read_file(SOURCES "Exchange.cs"), read_file(ADDITIONS "Clock.cs"),
                       read_file(addition), NULL);
}
