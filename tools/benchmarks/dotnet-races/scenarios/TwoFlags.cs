// Completion shows in one field before the other, so the completer can mark an operation that was reused.
using System.Runtime.CompilerServices;

namespace Races;

internal sealed class ReusedOperation : INotifyCompletion
{
    private static readonly Action Done = () => { };
    private volatile bool isFinished;
    private Action? next;
    private int result;

    public bool IsCompleted => Build.IsFixed ? ReferenceEquals(Volatile.Read(ref next), Done) : isFinished;

    public ReusedOperation GetAwaiter() => this;

    public void Finish(int value)
    {
        result = value;
        isFinished = true;
        Interlocked.Exchange(ref next, Done)?.Invoke();
    }

    public void OnCompleted(Action continuation)
    {
        if (Interlocked.CompareExchange(ref next, continuation, null) != null)
        {
            continuation();
        }
    }

    public int GetResult()
    {
        int value = result;
        isFinished = false;
        Volatile.Write(ref next, null);
        return value;
    }
}

public static class TwoFlagsScenarios
{
    public static async Task Run()
    {
        var operation = new ReusedOperation();
        for (int use = 1; use <= 2; use++)
        {
            int value = use;
            _ = Task.Run(() => operation.Finish(value));
            Check.That(await operation == value, "the result is that of the use before");
        }
    }
}
