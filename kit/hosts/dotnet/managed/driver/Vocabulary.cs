// The enumerations of kit/core that the driver and the generator use. bridge.h asserts the values.
namespace Awaitcheck;

public enum ResultType { Default, Reference, Wide, Exception, Bool, Money, Real, Task }

public enum Shape { Members, Attribute, ArityAndAccess, StructMachine, ClassMachine, Awaiter, CallersAwait }

public enum Standing { Checkable, Undrivable, NeedsSource, Internal, SwitchedOff }

public enum Form { Struct, Class, Source }

public enum Method { Small, Large, Watched }

public enum Status { Pending, Succeeded, Faulted, Cancelled }

/// <summary>awc_operation, followed by what AWC_OP_AWAIT_FOREIGN stands for, by awc_foreign.</summary>
public enum Operation
{
    Return,
    Throw,
    AwaitCritical,
    AwaitPlain,
    AwaitObject,
    AwaitDisguised,
    AwaitChild,
    AwaitTask,
    AwaitTaskWithoutContext,
    AwaitValueTask,
    AwaitYield,
    AwaitDelay,
}

internal enum Subscription { OnCompleted, UnsafeOnCompleted, ThrowingOnCompleted }

internal enum Route { Escaped, Unhandled, Posted, Unobserved }

internal enum Held { Argument, Outcome }

internal enum Activity { Idle, Working, Timed }

internal enum ErrorKind { Fault, Aggregate, Cancel, CancelDerived, CancelWithToken }

internal enum OutcomeKind { None, Returned, Faulted, Cancelled }

internal enum Role { TaskType, FireAndForget, Source, Wrapper, Switch, Event, Semaphore, Queue, Combinator, Sequence, Scenario }

internal enum Member
{
    Create,
    Wait,
    WaitShared,
    TryWait,
    Set,
    CountDown,
    CountUp,
    Unset,
    Release,
    ReleaseShared,
    Put,
    Complete,
    WhenAll,
    WhenAny,
    Guard,
    Switch,
    MoveNext,
    Dispose,
    NewToken,
    Cancel,
    HasRegistration,
    NewInput,
    FinishInput,
    ProducerStarts,
    ProducerEnds,
}

[System.Flags]
internal enum OverloadTraits
{
    None = 0,
    Token = 1,
    Timeout = 2,
    Size = 4,
    Context = 8,
    FinishedInputs = 16,
    Ambiguous = 32,
    OneCaller = 64,
}
