# Subjects that differ from a library in their declarations, or in what a struct builder copies.

derive(AttributeNamesClosedBuilder Wrapper "typeof(JobBuilder<>)" "typeof(JobBuilder<int>)")
derive(BuilderIsInternal Wrapper "public struct JobBuilder" "internal struct JobBuilder")
derive(TwoTypeParameters Wrapper "class Job<T>" "class Job<T, TError>" "Job<T> Task" "Job<T, string> Task")
derive(MemberIsMissing Wrapper "void SetStateMachine(" "void SetMachine(")
derive(MemberIsInternal Wrapper "public void SetException" "internal void SetException")
derive(MemberIsInherited Wrapper
  "struct JobBuilder<T>\n{" "class Common\n{\n    public void SetStateMachine(IAsyncStateMachine boxed) { }\n}\n\npublic sealed class JobBuilder<T> : Common\n{"
  "void SetStateMachine(IAsyncStateMachine boxed) =>" "void SetMachine(IAsyncStateMachine boxed) =>")
derive(StartTakesACopy Wrapper "Start<TMachine>(ref TMachine" "Start<TMachine>(TMachine")
derive(WantsClassMachine Wrapper "IAsyncStateMachine => inner.Start" "class, IAsyncStateMachine => inner.Start")
derive(WantsStructMachine Wrapper
  "IAsyncStateMachine => inner.AwaitUnsafe" "struct, IAsyncStateMachine => inner.AwaitUnsafe")
derive(AwaiterLacksInterface Wrapper " : ICriticalNotifyCompletion\n{" "\n{")
derive(AwaiterLacksIsCompleted Wrapper "bool IsCompleted" "bool IsDone")

# Each call works on a defensive copy of the inner builder.
derive(ReadonlyInnerBuilder Wrapper
  "private AsyncTaskMethodBuilder<T> inner" "private readonly AsyncTaskMethodBuilder<T> inner")
# Its path for a very large machine suspends a copy of the inner builder, which makes another task.
derive(HugeMachineTakesAnotherPath Wrapper "IAsyncStateMachine => inner.AwaitUnsafe"
  "IAsyncStateMachine => (Unsafe.SizeOf<TMachine>() > 4096 ? ref (new[] { inner })[0] : ref inner).AwaitUnsafe")
derive(CopiesBeforeTask Boxing "            _ = Source;\n" "")
# A test that calls SetStateMachine by hand would pass.
derive(WaitsForSetStateMachine Boxing
  "box = boxed;" "(box, source) = (boxed, Source);"
  "            _ = Source;\n" ""
  "            box.SetStateMachine(box);\n" "")
# The copy on the heap has no box to give back, so only a class machine's is used again.
derive(PoolsOnlyInDebug Generic
  "private Promise<T> promise;\n\n    public Job" "private Promise<T> promise;\n    private bool suspended;\n\n    public Job"
  "Rent<Promise<T>>" "Rent<ReturnsBoxWhenTold<T>>"
  "=> promise.AwaitUnsafe(ref awaiter, ref machine);"
  "\n    {\n        promise.AwaitUnsafe(ref awaiter, ref machine);\n        suspended = true;\n    }"
  "IAsyncStateMachine \n" "IAsyncStateMachine\n"
  "promise.SetResult(result)" "((ReturnsBoxWhenTold<T>)promise).SetResult(result, suspended)")

derive(ResumesUnsetBox Boxing
  "            box = machine;\n            box.SetStateMachine(box);\n" ""
  "box.MoveNext" "box!.MoveNext")

# Their GetResult gives a wrapper around the result, and never throws.
set(wraps_outcome
  "AsyncTaskMethodBuilder<T>" "AsyncTaskMethodBuilder<Mutants.Attempt<T>>"
  "(Task<T> task)" "(Task<Mutants.Attempt<T>> task)"
  "(TaskAwaiter<T> inner)" "(TaskAwaiter<Mutants.Attempt<T>> inner)"
  "T GetResult" "Mutants.Attempt<T> GetResult")
derive(WrapsOutcome Wrapper ${wraps_outcome} "SetResult(result)" "SetResult(new(result, null))"
  "SetException(error)" "SetResult(new(default, error))")
derive(WrapsDefaultResult Wrapper ${wraps_outcome} "SetResult(result)" "SetResult(default)")
derive(WrapsErrorAsText Wrapper ${wraps_outcome} "SetResult(result)" "SetResult(new(result, null))"
  "SetException(error)" "SetResult(new(default, null, error.Message))")

derive(OwnAwaitersByConstraint Wrapper
  "TAwaiter : ICriticalNotifyCompletion" "TAwaiter : ICriticalNotifyCompletion, Mutants.IOwnAwaiter")

derive(ClassBuilderConstrained Wrapper
  "public struct JobBuilder<T>" "public sealed class JobBuilder<T>\n    where T : class"
  "Job<T>(Task<T> task)" "Job<T>(Task<T> task)\n    where T : class")
derive(ExplicitPlainAwaiter Wrapper
  "sealed class Job" "readonly struct Job"
  "inner) : ICriticalNotifyCompletion" "inner) : INotifyCompletion"
  "public void OnCompleted" "void INotifyCompletion.OnCompleted")
derive(InterfaceWithExtension Wrapper
  "public sealed class Job<T>(Task<T> task)\n{\n    public JobAwaiter<T> GetAwaiter() => new(task.GetAwaiter());"
  "public interface IJob<T>
{
    Task<T> Task { get; }
}

internal sealed record Job<T>(Task<T> Task) : IJob<T>;

public static class Jobs
{
    public static JobAwaiter<T> GetAwaiter<T>(this IJob<T> job) => new(job.Task.GetAwaiter());"
  "Job<T> Task => new(" "IJob<T> Task => new Job<T>(")
