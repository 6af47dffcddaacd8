using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Awaitcheck;

/// <summary>awc_dotnet_request.</summary>
internal enum Request
{
    Open,
    Close,
    Begin,
    End,
    Call,
    MakeSource,
    Invoke,
    FinishSource,
    TryFinishSource,
    ResetSource,
    IsCompleted,
    Subscribe,
    Read,
    Drop,
    Clone,
    Status,
    SameTask,
    Consume,
    Holds,
    Forget,
    ContextGet,
    ContextSet,
    ContextSuppress,
    SyncSwap,
    RunInScheduler,
    AllocatedBytes,
    Collect,
    Discard,
    Pump,
    HoldPool,
    FindUnsetState,
    FindStack,
    Activity,
}

/// <summary>The one way in from C, so that no exception can get out.</summary>
internal static unsafe class Entry
{
    [UnmanagedCallersOnly]
    private static delegate* unmanaged<Request, nint, long, long, long> Connect(Callbacks* callbacks, nint folder, nint originalFolder)
    {
        Native.Kit = *callbacks;
        Library.Context = new(Marshal.PtrToStringUTF8(folder)!, Marshal.PtrToStringUTF8(originalFolder)!);
        return &Serve;
    }

    [UnmanagedCallersOnly]
    private static long Serve(Request request, nint target, long first, long second)
    {
        try
        {
            return request is >= Request.FinishSource and <= Request.Forget
                ? ServeCall(request, Call.FromHandle(target), first, second)
                : ServeOther(request, target, first, second);
        }
        catch (Exception error)
        {
            Strays.Report(Route.Escaped, error);
            return 0;
        }
    }

    private static long ServeCall(Request request, Call call, long first, long second)
    {
        switch (request)
        {
            case Request.FinishSource:
                call.Handle.FinishSource(second, call.ErrorOf((OutcomeKind)first, second));
                return 0;
            case Request.TryFinishSource:
                return call.Handle.TryFinishSource(second, call.ErrorOf((OutcomeKind)first, second)) ? 1 : 0;
            case Request.ResetSource:
                return call.Handle.ResetSourceFor(Call.Create((CallRequest*)first).Handle) ? 1 : 0;
            case Request.IsCompleted:
                return call.Handle.IsCompleted() ? 1 : 0;
            case Request.Subscribe:
                call.Subscribe((Subscription)first, *(Continuation*)second);
                return 0;
            case Request.Read:
                call.Handle.IsRead = true;
                *(Outcome*)first = call.Handle.Read(rethrows: false);
                return 0;
            case Request.Drop:
                call.Drop();
                return 0;
            case Request.Clone:
                call.Handle.CopyTo(Call.Create((CallRequest*)first).Handle);
                return 0;
            case Request.Status:
                return (long)call.Handle.GetStatus();
            case Request.SameTask:
                return Identity.SameObject(call.Handle.BoxedTask, Call.FromHandle((nint)first).Handle.BoxedTask) ? 1 : 0;
            case Request.Consume:
                call.Handle.IsRead = true;
                call.Handle.Consume((int)first);
                return 0;
            case Request.Holds:
                return call.Holds((Held)first) ? 1 : 0;
            default:
                call.Forget();
                return 0;
        }
    }

    private static long ServeOther(Request request, nint target, long first, long second)
    {
        switch (request)
        {
            case Request.Open:
                return Library.Open((int)first);
            case Request.Close:
                Library.Close();
                return 0;
            case Request.Begin:
                Run.Begin(target, first != 0);
                Contexts.Reset();
                return 0;
            case Request.End:
                Run.Current.End();
                return 0;
            case Request.Call:
                Call.Create((CallRequest*)target).Start();
                return 0;
            case Request.MakeSource:
                Call.Create((CallRequest*)target).Handle.MakeSource();
                return 0;
            case Request.Invoke:
                Call.Create((CallRequest*)target).Invoke((InvocationRequest*)first);
                return 0;
            case Request.ContextGet:
                return Contexts.Value;
            case Request.ContextSet:
                Contexts.Value = first;
                return 0;
            case Request.ContextSuppress:
                Contexts.Suppress(first != 0);
                return 0;
            case Request.SyncSwap:
                return Contexts.Swap((nint)first);
            case Request.RunInScheduler:
                KitScheduler.RunIn(target, *(Continuation*)second);
                return 0;
            case Request.AllocatedBytes:
                return OwnAllocations.OfOthers;
            case Request.Collect:
                Run.Current.Unread.Collect();
                return 0;
            case Request.Discard:
                Continuations.Take(target);
                return 0;
            case Request.Pump:
                return Library.Pump() ? 1 : 0;
            case Request.HoldPool:
                (first != 0 ? (Action)PoolGate.Shut : PoolGate.Open)();
                return 0;
            case Request.FindUnsetState:
                return UnsetState.Explain(Run.Current.Errors.Foreign) is { } reason ? Run.Current.Text(reason) : 0;
            case Request.FindStack:
                return Stacks.Find(Run.Current.Errors.Foreign, Marshal.PtrToStringUTF8(target)!, (int*)first) is { } stack ? Run.Current.Text(stack) : 0;
            default:
                return (long)MeasureActivity(out *(long*)first);
        }
    }

    /// <summary>Reads the counters in the order in which work moves through them.</summary>
    internal static Activity MeasureActivity(out long progress)
    {
        bool timed = Timer.ActiveCount > 0;
        bool queued = ThreadPool.PendingWorkItemCount > 0;
        ThreadPool.GetMaxThreads(out int most, out _);
        ThreadPool.GetAvailableThreads(out int available, out _);
        progress = ThreadPool.CompletedWorkItemCount;
        return queued || available < most ? Activity.Working : timed ? Activity.Timed : Activity.Idle;
    }
}
