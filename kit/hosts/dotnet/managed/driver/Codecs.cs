using System;
using System.Collections.Generic;
using System.Globalization;

namespace Awaitcheck;

/// <summary>Turns the kit's numbers into results of one type, and back. This one is for no result.</summary>
public class Codec
{
    public static Codec None => new();

    public static Codec Integers => new Codec<int>(number => (int)number, value => Outcome.Value(value));

    public static Codec Longs => new Codec<long>(number => number, value => Outcome.Value(value));

    public static Codec Strings => new Codec<string?>(
        number => number == 0 ? null : number.ToString(CultureInfo.InvariantCulture),
        value => value is null ? Outcome.Value(0) : ReadDigits(value));

    public static Codec References => new Codec<Reference?>(number => number == 0 ? null : new Reference(number), Reference.Read);

    public static Codec Objects => new Codec<object?>(
        number => number == 0 ? null : new Reference(number),
        value => value is null or Reference ? Reference.Read((Reference?)value) : Outcome.Value(0, intact: false));

    public static Codec Wides => new Codec<Wide>(number => new Wide(number), value => value.Read());

    public static Codec Exceptions => new Codec<Exception?>(
        number => number == 0 ? null : new ResultException(number),
        value => value is ResultException result ? result.Read() : Outcome.Value(0, value is null));

    internal virtual Type? ValueType => null;

    /// <summary>For a result type that only an adapter can make.</summary>
    public static Codec Adapted<T>(Func<long, T> make, Func<T, long> read) =>
        new Codec<T>(number => number == 0 ? default! : make(number), value => Outcome.Value(Identity.Same(value, default(T)) ? 0 : read(value)));

    internal static Codec Of(ResultType type, Type taskType) => type switch
    {
        ResultType.Reference => References,
        ResultType.Wide => Wides,
        ResultType.Exception => Exceptions,
        ResultType.Bool => new Codec<bool>(number => number != 0, value => Outcome.Value(value ? 1 : 0)),
        ResultType.Money => new Codec<decimal>(MakeDecimal, ReadDecimal),
        ResultType.Real => new Codec<double>(BitConverter.Int64BitsToDouble, value => Outcome.Value(BitConverter.DoubleToInt64Bits(value))),
        _ => ((TaskValues)Activator.CreateInstance(typeof(TaskValues<>).MakeGenericType(taskType))!).Codec,
    };

    internal Outcome Read<T>(T value)
    {
        using var own = new OwnAllocations();
        return this is Codec<T> exact ? exact.Decode(value) : ReadOther(value);
    }

    /// <summary>
    /// GetResult gave another type than SetResult took. A wrapper such as Result&lt;T&gt; may
    /// carry the failure instead of throwing it.
    /// </summary>
    internal virtual Outcome ReadOther(object? value) =>
        Identity.FindException(value) is { } error and not ResultException ? Errors.Describe(error) : Unwrap(value).Wrapped();

    internal virtual Outcome Unwrap(object? wrapper) => Outcome.Valueless;

    private static Outcome ReadDigits(string digits)
    {
        bool intact = long.TryParse(digits, CultureInfo.InvariantCulture, out long number);
        return Outcome.Value(number, intact);
    }

    private static decimal MakeDecimal(long number)
    {
        long digits = Math.Abs(number) / 32;
        return new decimal((int)digits, (int)(digits >> 32), 0, number < 0, (byte)Math.Min(Math.Abs(number) % 32, 28));
    }

    private static Outcome ReadDecimal(decimal value)
    {
        int[] bits = decimal.GetBits(value);
        long size = (((long)bits[1] << 32) | (uint)bits[0]) * 32 + value.Scale;
        return Outcome.Value(decimal.IsNegative(value) ? -size : size, bits[2] == 0);
    }

    private sealed class ResultException : Exception
    {
        private readonly ResultException original;
        private readonly long number;

        public ResultException(long number)
            : base("An exception that awaitcheck returned as a result.") => (original, this.number) = (this, number);

        public Outcome Read() => Outcome.Value(number, original == this);
    }

    private abstract class TaskValues
    {
        public abstract Codec Codec { get; }
    }

    /// <summary>Tasks as results. A task has no number in it, so those of this run are remembered.</summary>
    private sealed class TaskValues<TTask> : TaskValues
    {
        private readonly List<Made> made = [];

        public override Codec Codec => new Codec<TTask>(Make, Find);

        private TTask Make(long number)
        {
            TTask task = number == 0 ? default! : ((Handle<TTask>)Call.FromNative((nint)number).Handle).Task;
            lock (made)
            {
                made.RemoveAll(earlier => earlier.Run != Run.Current);
                made.Add(new Made(Run.Current, number, task));
            }
            return task;
        }

        private Outcome Find(TTask task)
        {
            lock (made)
            {
                Made? match = made.FindLast(earlier => Identity.Same(earlier.Task, task));
                return Outcome.Value(match?.Number ?? 0, match is not null || Identity.Same(task, default(TTask)));
            }
        }
    }

    private sealed record Made(Run Run, long Number, object? Task);
}

internal sealed class Codec<T>(Func<long, T> make, Func<T, Outcome> read) : Codec
{
    internal override Type ValueType => typeof(T);

    public T Make(long number) => make(number);

    public Outcome Decode(T value) => read(value);

    internal override Outcome ReadOther(object? value) => value is T exact ? read(exact) : base.ReadOther(value);

    internal override Outcome Unwrap(object? wrapper) =>
        Identity.PayloadOf(wrapper, typeof(T)) is { } field ? read((T)field.GetValue(wrapper)!) : base.Unwrap(wrapper);
}

/// <summary>An object that can tell itself from a copy.</summary>
public sealed class Reference
{
    private readonly Reference? original;
    private readonly long number;

    /// <summary>Meets a new() constraint.</summary>
    public Reference()
    {
    }

    internal Reference(long number) => (original, this.number) = (this, number);

    internal static Outcome Read(Reference? value) =>
        value is null ? Outcome.Value(0) : Outcome.Value(value.number, value.original == value);
}

/// <summary>32 bytes, each word of which depends on the number.</summary>
public readonly struct Wide
{
    private readonly long a, b, c, d;

    internal Wide(long number) => (a, b, c, d) = (number, number * 0x1234567, number * -3, number * 0x100000001);

    internal Outcome Read()
    {
        var expected = new Wide(a);
        return Outcome.Value(a, b == expected.b && c == expected.c && d == expected.d);
    }
}
