using System;
using System.Runtime.CompilerServices;

/// <summary>The smallest awaitable: a number, and room for one waiter, which it resumes inline.</summary>
internal class Cell : INotifyCompletion
{
    private int value;
    private Action? waiter;

    public bool IsCompleted { get; private set; }

    public Cell GetAwaiter() => this;

    public void OnCompleted(Action continuation) => waiter = continuation;

    public int GetResult()
    {
        int result = value;
        AfterRead();
        return result;
    }

    public void Complete(int result)
    {
        Action? next = waiter;
        (value, IsCompleted, waiter) = (result, true, null);
        next?.Invoke();
    }

    protected void Reset() => (value, IsCompleted) = (0, false);

    protected virtual void AfterRead()
    {
    }
}
