/* Builds a C# program with the SDK's compiler alone, which is quicker than MSBuild. */
#ifndef AWC_HOSTS_DOTNET_TARGET_PROGRAM_H
#define AWC_HOSTS_DOTNET_TARGET_PROGRAM_H

#include "hosts/host.h"

awc_launch *awc_dotnet_build_program(const awc_program *program, GError **error);

#endif
