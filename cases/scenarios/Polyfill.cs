// A library for an older .NET declares its own Lock, which the compiler then uses for `lock`.
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;

namespace System.Threading
{
    internal sealed class Lock
    {
        private readonly object monitor = new();

        public Scope EnterScope()
        {
            Monitor.Enter(monitor);
            return new(monitor);
        }

        public readonly ref struct Scope(object monitor)
        {
            public void Dispose() => Monitor.Exit(monitor);
        }
    }
}

namespace Polyfill
{
    public static class LockScenarios
    {
        private static readonly Lock Guard = new();
        private static readonly int Start = Add(new int[1]);

        public static async Task KeepsEveryUpdate()
        {
            int[] total = [Start];
            await Task.WhenAll(Task.Run(() => Add(total)), Task.Run(() => Add(total)));
            Trace.Assert(total[0] == 3);
        }

        private static int Add(int[] total)
        {
            lock (Guard)
            {
                return ++total[0];
            }
        }
    }
}
