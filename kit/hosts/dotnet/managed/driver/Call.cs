using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Awaitcheck;

/// <summary>An awc_call: the public members are for its async method, the others for C.</summary>
public sealed unsafe class Call
{
    private static long created;

    private readonly CallRequest request;
    private readonly Instantiation instantiation;
    private GCHandle self;
    private volatile bool forgotten;
    private bool sideEffect;
    private WeakReference? argument;
    private WeakReference? result;

    private Call(CallRequest* request)
    {
        this.request = *request;
        instantiation = Library.Subject(request->Subject).Instantiate(request->ResultType);
        Handle = instantiation.NewHandle(this);
        self = GCHandle.Alloc(this);
    }

    public Handle Handle { get; }

    /// <summary>The bytes of a large method's ballast, or 0 for the usual.</summary>
    public int MachineSize => request.MachineSize;

    /// <summary>The method sets this as it ends. It is a `ref`, so that the accesses are made by
    /// generated code, which the explorer sees.</summary>
    public ref bool SideEffect => ref sideEffect;

    /// <summary>If the call is that of a member of a role.</summary>
    internal Invocation? Invocation { get; private set; }

    internal Run Run { get; } = Run.Current;

    internal long Serial { get; } = Interlocked.Increment(ref created);

    /// <summary>Whether the awc_call and its probes still exist.</summary>
    internal bool IsLive => !forgotten && Run.Test != 0;

    /// <summary>An object that only the state machine refers to.</summary>
    public object? NewArgument()
    {
        if (request.TracksLifetime == 0)
        {
            return null;
        }
        using var own = new OwnAllocations();
        object value = new();
        argument = new WeakReference(value);
        return value;
    }

    public Directive Next(ref Locals locals)
    {
        Instruction instruction = default;
        if (IsLive)
        {
            fixed (Locals* pinned = &locals)
            {
                Native.Kit.MethodNext(request.Call, pinned, &instruction);
            }
        }
        return new Directive(this, instruction);
    }

    /// <summary>Reports an await that returned. What it returned may be a wrapper around a failure.</summary>
    public void Awaited(Outcome outcome)
    {
        if (MustRethrow(outcome))
        {
            throw outcome.Number != 0 ? Run.Errors.ForThrowing(outcome.Number)
                : outcome.Kind == OutcomeKind.Cancelled ? new OperationCanceledException()
                : new InvalidOperationException("The awaited task gave a failure as its result.");
        }
    }

    public bool MustRethrow(Exception error) => IsLive && MustRethrow(Errors.Describe(error));

    public void Finally() => Tell(Native.Kit.MethodFinally);

    /// <summary>Takes what the code after an await has read of <see cref="SideEffect"/>.</summary>
    public void SawSideEffect(bool seen, Outcome outcome)
    {
        // An error that the method did not throw, such as a timeout, need not follow its end.
        if (sideEffect && !seen && (outcome.Kind == OutcomeKind.Returned || outcome.Number != 0))
        {
            Tell(Native.Kit.SideEffectMissed);
        }
    }

    public void SetStateMachineCalled() => Tell(Native.Kit.MethodSetStateMachine);

    /// <summary>The value that a number stands for.</summary>
    public T Result<T>(long number)
    {
        using var own = new OwnAllocations();
        T value = ((Codec<T>)instantiation.Codec).Make(number);
        if (request.TracksLifetime != 0)
        {
            result = new WeakReference(value);
        }
        return value;
    }

    /// <summary>The one object of its kind that the case's operations share.</summary>
    public T Owner<T>(Func<T> create)
        where T : class => (T)(Run.Owner is T ? Run.Owner : Run.Owner = create());

    /// <summary>The reverse, for what GetResult gave.</summary>
    public Outcome Returned<T>(T value) => instantiation.Codec.Read(value);

    public Outcome ChildReturned<T>(T value) =>
        Library.Subject(request.Subject).Instantiate(ResultType.Default).Codec.Read(value);

    public void Deliver(Outcome outcome)
    {
        if (IsLive)
        {
            Native.Kit.CallDeliver(request.Call, &outcome);
        }
    }

    public void DeliverError(Exception error) => Deliver(Errors.Describe(error));

    internal static Call Create(CallRequest* request)
    {
        using var own = new OwnAllocations();
        var call = new Call(request);
        call.Run.CallMade(request->InLongLoop != 0);
        *request->Handle = GCHandle.ToIntPtr(call.self);
        return call;
    }

    internal static Call FromHandle(nint handle) => (Call)GCHandle.FromIntPtr(handle).Target!;

    internal static Call FromNative(nint call) => FromHandle(Native.Kit.HandleOf(call));

    internal void Start()
    {
        Methods methods = instantiation.MethodsOf(request.Form);
        switch (request.Method)
        {
            case Method.Small:
                methods.CallSmall(this);
                break;
            case Method.Large:
                methods.CallLarge(this);
                break;
            default:
                methods.CallWatched(this);
                break;
        }
    }

    internal void Invoke(InvocationRequest* arguments)
    {
        Invocation = new Invocation(this, arguments);
        try
        {
            Library.Subject(request.Subject).Invoke(arguments->Overload, Invocation);
        }
        catch (Exception error) when (!Invocation.HasReturned)
        {
            DeliverError(error);
        }
    }

    internal void AddResult(long number)
    {
        if (IsLive)
        {
            Native.Kit.AddResult(request.Call, number);
        }
    }

    internal Exception? ErrorOf(OutcomeKind kind, long number) => kind == OutcomeKind.Returned ? null : Run.Errors.Thrown(number);

    internal void Subscribe(Subscription how, Continuation continuation)
    {
        Action action;
        using (new OwnAllocations())
        {
            action = new Subscriber(this, continuation, how == Subscription.ThrowingOnCompleted).Invoke;
        }
        if (how == Subscription.UnsafeOnCompleted)
        {
            Handle.UnsafeOnCompleted(action);
        }
        else
        {
            Handle.OnCompleted(action);
        }
    }

    internal bool Holds(Held what) => (what == Held.Argument ? argument : result)?.IsAlive == true;

    internal void LocalsDamaged() => Tell(Native.Kit.MethodLocalsDamaged);

    internal void Drop()
    {
        Run.Unread.Keep(Handle);
        Handle.Drop();
        Handle.IsRead = true;
    }

    internal void Forget()
    {
        Run.Unread.Keep(Handle);
        forgotten = true;
        self.Free();
        Run.CallForgotten();
    }

    private bool MustRethrow(Outcome outcome) => IsLive && Native.Kit.MethodAwaited(request.Call, &outcome) != 0;

    private void Tell(delegate* unmanaged<nint, void> function)
    {
        if (IsLive)
        {
            function(request.Call);
        }
    }

    private sealed class Subscriber(Call call, Continuation continuation, bool throws)
    {
        public void Invoke()
        {
            if (!call.IsLive)
            {
                return;
            }
            continuation.Invoke();
            if (throws)
            {
                throw new InvalidOperationException("A continuation that throws on purpose.");
            }
        }
    }
}
