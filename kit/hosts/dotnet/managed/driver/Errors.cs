using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Security;
using System.Threading;

namespace Awaitcheck;

/// <summary>The exceptions of one run, by their codes.</summary>
internal sealed class Errors
{
    private const int Stride = 8; // AWC_ERROR_STRIDE
    private const int MostRemembered = 200;
    private const int MostForeign = 16;
    private const string KitMessage = "An error that awaitcheck threw on purpose.";

    private static readonly CancellationToken KitToken = NewCancelledToken();

    // Over objects, because the runtime ships that form of Dictionary already compiled.
    private readonly Dictionary<object, object> errorsByCode = [];
    private readonly Dictionary<object, object> codesByError = new(ReferenceEqualityComparer.Instance);

    /// <summary>In a long loop nobody asks for an error's origin, and each frame of a throw costs microseconds.</summary>
    public bool InLongLoop { get; set; }

    /// <summary>The first few errors of this run that the kit did not make.</summary>
    public List<Exception> Foreign { get; } = [];

    /// <summary>Returns the error for its caller to throw, or throws it from its origin.</summary>
    public Exception ForThrowing(long code)
    {
        if (!InLongLoop)
        {
            ThrowAtOrigin(code);
        }
        return Get(code);
    }

    /// <summary>With no call left, lets go of the errors of a long loop's earlier rounds.</summary>
    public void Trim()
    {
        lock (errorsByCode)
        {
            if (errorsByCode.Count > MostRemembered)
            {
                errorsByCode.Clear();
                codesByError.Clear();
            }
        }
    }

    /// <summary>The function that a stack trace has to name.</summary>
    [DoesNotReturn]
    [MethodImpl(MethodImplOptions.NoInlining)]
    public void ThrowAtOrigin(long code) => throw Get(code);

    /// <summary>The error, with the stack trace of a throw.</summary>
    public Exception Thrown(long code)
    {
        using var own = new OwnAllocations();
        try
        {
            ThrowAtOrigin(code);
            return null;
        }
        catch (Exception error)
        {
            return error;
        }
    }

    public long CodeOf(Exception error)
    {
        lock (errorsByCode)
        {
            return codesByError.TryGetValue(error, out object? code) ? (long)code : 0;
        }
    }

    /// <summary>The kit's error in or around which <paramref name="error"/> was made, of any run.</summary>
    public static Exception? KitErrorIn(Exception? error)
    {
        while (error is not null && !IsKitError(error))
        {
            error = error.InnerException;
        }
        return error;
    }

    public static unsafe Outcome Describe(Exception error)
    {
        using var own = new OwnAllocations();
        Run run = Run.Current;
        var outcome = new Outcome { Kind = OutcomeKind.Faulted, Number = run.Errors.CodeOf(error) };
        if (error is OperationCanceledException cancellation)
        {
            outcome.Kind = OutcomeKind.Cancelled;
            outcome.Traits = cancellation.CancellationToken == KitToken ? OutcomeTraits.KeepsToken : OutcomeTraits.None;
        }
        if (outcome.Number == 0)
        {
            outcome.Text = run.Text(InWords(error));
            outcome.Traits |= error is TimeoutException ? OutcomeTraits.IsTimeout : OutcomeTraits.None;
            run.Errors.Remember(error);
            if (ObstacleIn(error) is { } reason && run.Test != 0)
            {
                Native.Kit.CannotDrive(run.Test, run.Text(reason));
            }
        }
        else if (run.Errors.InLongLoop || KeepsOrigin(error))
        {
            outcome.Traits |= OutcomeTraits.KeepsOrigin;
        }
        return outcome;
    }

    public static string InWords(Exception error) =>
        $"{error.GetType()}: {ErrorText.MessageOf(error, message => message.ReplaceLineEndings(" "))}{ErrorText.CauseOf(error, InWords)}";

    // TargetSite is the cheap test. The text also has what a library carried over by other means.
    private static bool KeepsOrigin(Exception error) =>
        error.TargetSite?.Name == nameof(ThrowAtOrigin)
        || error.StackTrace?.Contains(nameof(ThrowAtOrigin), StringComparison.Ordinal) == true;

    /// <summary>Code that cannot run here says nothing about the builder.</summary>
    private static string? ObstacleIn(Exception? error) => error switch
    {
        null => null,
        NotImplementedException when error.TargetSite?.Module.Assembly.GetName().Name?.StartsWith("Awaitcheck.Adapter", StringComparison.Ordinal) == true =>
            "its adapter is unfinished: a hook throws NotImplementedException",
        // The second is what an InternalCall gives outside the engine that implements it.
        _ when error is DllNotFoundException || (error is SecurityException && error.Message.StartsWith("ECall", StringComparison.Ordinal)) =>
            $"it calls an engine or a native library that is not here ({InWords(error)} In {UnsetState.PlaceOf(error)}); "
            + "give it an adapter whose Initialize hook switches to a managed loop (docs/adapters.md)",
        _ => ErrorText.LoadingObstacle(error, InWords) ?? ObstacleIn(error.InnerException),
    };

    // By its type first, since another exception's Message is the subject's code.
    private static bool IsKitError(Exception error) =>
        error is ProbeException or ProbeCanceledException
        || (error.GetType() == typeof(OperationCanceledException) && ReferenceEquals(error.Message, KitMessage));

    private static CancellationToken NewCancelledToken()
    {
        var source = new CancellationTokenSource();
        source.Cancel();
        return source.Token;
    }

    private void Remember(Exception foreign)
    {
        lock (errorsByCode)
        {
            if (Foreign.Count < MostForeign)
            {
                Foreign.Add(foreign);
            }
        }
    }

    private Exception Get(long code)
    {
        using var own = new OwnAllocations();
        object key = code;
        lock (errorsByCode)
        {
            if (errorsByCode.TryGetValue(key, out object? known))
            {
                return (Exception)known;
            }
            Exception error = (ErrorKind)(code % Stride) switch
            {
                ErrorKind.Fault => new ProbeException(),
                ErrorKind.Aggregate => new AggregateException(new ProbeException()),
                ErrorKind.Cancel => new OperationCanceledException(KitMessage),
                ErrorKind.CancelDerived => new ProbeCanceledException(),
                _ => new OperationCanceledException(KitMessage, KitToken),
            };
            errorsByCode[key] = error;
            codesByError[error] = key;
            return error;
        }
    }

    /// <summary>True if this run made <paramref name="error"/>, or the aggregate that it is inside.</summary>
    public bool Owns(Exception error) => CodeOf(error) != 0 || (error is ProbeException probe && probe.Owner == this);

    private sealed class ProbeException() : Exception(KitMessage)
    {
        public Errors Owner { get; } = Run.Current.Errors;
    }

    private sealed class ProbeCanceledException() : OperationCanceledException(KitMessage);
}
