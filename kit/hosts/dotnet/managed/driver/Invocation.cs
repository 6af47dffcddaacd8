using System;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;

namespace Awaitcheck;

/// <summary>An awc_invocation: the arguments for generated code, and the ways for it to report the end.</summary>
public sealed unsafe class Invocation
{
    private const BindingFlags AnyField = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    private readonly Invocation? instance;
    private readonly nint context;
    private readonly OutcomeKind ending;
    private object? value;

    internal Invocation(Call call, InvocationRequest* request)
    {
        (Call, Number, context, ending) = (call, request->Number, request->Context, request->Ending);
        instance = Earlier(request->Instance);
        Holder = Earlier(request->Holder)?.value;
        TokenSource = Earlier(request->Token)?.value as CancellationTokenSource;
        Inputs = new Task<int>[request->InputCount];
        for (int i = 0; i < Inputs.Length; i++)
        {
            Inputs[i] = ((TaskCompletionSource<int>)Earlier(request->Inputs[i])!.value!).Task;
        }
    }

    public Call Call { get; }

    public long Number { get; }

    public object? Instance => instance?.value;

    public object? Holder { get; }

    public CancellationTokenSource? TokenSource { get; }

    public Task<int>[] Inputs { get; }

    public SynchronizationContext Context => KitContext.For(context);

    public TaskScheduler Scheduler => new KitScheduler(KitContext.For(context), null);

    /// <summary>Of the sequence that this invocation makes, or is about.</summary>
    public Producer Producer => instance?.Producer ?? (field ??= new Producer());

    public Exception? Error => Call.ErrorOf(ending, Number);

    /// <summary>Once this is set, an exception comes from the awaiter's own members, and is no answer.</summary>
    public bool HasReturned { get; set; }

    /// <summary>The runtime has no public way to tell.</summary>
    public static bool HasRegistration(CancellationTokenSource source) =>
        FieldOf(source, "_registrations") is { } registrations && FieldOf(registrations, "Callbacks") is not null;

    public T[] ConvertInputs<T>(Converter<Task<int>, T> convert) => Array.ConvertAll(Inputs, convert);

    public Outcome Answer(object? answer)
    {
        value = answer;
        return answer is null or bool ? Outcome.Value(answer is true ? 1 : 0) : Outcome.Valueless;
    }

    public Outcome Item(object? item) => item is null or false ? Outcome.Value(0) : Call.Returned(item);

    public Outcome Results(object? results) => new ResultReader(this).Read(results);

    public Outcome Nothing(object? ignored)
    {
        value = ignored;
        return Outcome.Valueless;
    }

    private static Invocation? Earlier(nint call) => call == 0 ? null : Call.FromNative(call).Invocation;

    private static object? FieldOf(object owner, string name) =>
        (owner.GetType().GetField(name, AnyField) ?? throw new NotSupportedException()).GetValue(owner);
}

/// <summary>What the kit's producer of a sequence has done.</summary>
public sealed class Producer
{
    public int Starts { get; set; }

    public int Ends { get; set; }
}
