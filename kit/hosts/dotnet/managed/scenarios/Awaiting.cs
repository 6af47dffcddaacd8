using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Awaitcheck.Scenarios;

/// <summary>Calls a method, and waits for whatever it returns.</summary>
internal static class Awaiting
{
    public static async ValueTask<object?> CallAsync(this MethodInfo method, object? target, params object?[] arguments)
    {
        if (method.ReturnType == typeof(void) && method.IsDefined(typeof(AsyncStateMachineAttribute)))
        {
            await VoidMethodContext.Run(() => method.Call(target, arguments)).ConfigureAwait(false);
            return null;
        }
        object? returned = method.Call(target, arguments);
        if (returned is Task task && !method.ReturnType.IsGenericType)
        {
            await task.ConfigureAwait(false);
            return null;
        }
        return returned?.GetType().GetMethod("GetAwaiter", Type.EmptyTypes) is { } getAwaiter
            ? await new AnyAwaiter(getAwaiter.Call(returned)!, getAwaiter.ReturnType)
            : returned;
    }

    public static object? Call(this MethodInfo method, object? target, params object?[] arguments) =>
        method.Invoke(target, BindingFlags.DoNotWrapExceptions, null, arguments, null);

    /// <summary>False for an iterator, or what an extension method makes awaitable: the test would pass
    /// before it had run.</summary>
    public static bool CanAwait(Type returned) =>
        returned == typeof(void) || returned.IsPrimitive || returned.IsEnum || returned == typeof(string) || returned == typeof(decimal)
        || returned.GetMethod("GetAwaiter", Type.EmptyTypes) is not null;

    private sealed class AnyAwaiter(object awaiter, Type type) : INotifyCompletion
    {
        public bool IsCompleted => (bool)type.GetProperty(nameof(IsCompleted))!.GetMethod!.Call(awaiter)!;

        public AnyAwaiter GetAwaiter() => this;

        public void OnCompleted(Action continuation) => ((INotifyCompletion)awaiter).OnCompleted(continuation);

        public object? GetResult() => type.GetMethod(nameof(GetResult), Type.EmptyTypes)!.Call(awaiter);
    }

    /// <summary>An async void method tells only its synchronization context when it has ended.</summary>
    private sealed class VoidMethodContext : SynchronizationContext
    {
        private readonly TaskCompletionSource ended = new();
        private int running;

        public static Task Run(Action start)
        {
            var context = new VoidMethodContext();
            SetSynchronizationContext(context);
            start();
            SetSynchronizationContext(null);
            return context.ended.Task;
        }

        public override void OperationStarted() => running++;

        public override void OperationCompleted()
        {
            if (--running == 0)
            {
                ended.TrySetResult();
            }
        }
    }
}
