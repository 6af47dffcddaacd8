global using System;
global using System.Collections.Concurrent;
global using System.Collections.Generic;
global using System.Threading;
global using System.Threading.Channels;
global using System.Threading.Tasks;

namespace Defects;

internal static class Check
{
    public static void That(bool holds, string otherwise)
    {
        if (!holds)
        {
            throw new InvalidOperationException(otherwise);
        }
    }
}
