using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Awaitcheck.Generator;

internal static class StarterAdapter
{
    public static string For(World world, List<Candidate> candidates, string name) => "";
}
