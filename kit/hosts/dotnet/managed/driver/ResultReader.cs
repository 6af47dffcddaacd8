using System;
using System.Collections;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

namespace Awaitcheck;

/// <summary>Lists the numbers in what a combinator gave: arrays, tuples, wrappers and its own inputs.</summary>
internal sealed class ResultReader(Invocation use)
{
    private Exception? failure;
    private OutcomeTraits traits;

    public Outcome Read(object? results)
    {
        Add(results);
        return failure is null ? Outcome.Value(1) with { Traits = traits } : Errors.Describe(failure);
    }

    private void Add(object? part)
    {
        switch (part)
        {
            case null or int:
                use.Call.AddResult((int?)part ?? 0);
                break;
            case bool:
                traits |= OutcomeTraits.ValueWrapped;
                break;
            case Task<int> task when Array.IndexOf(use.Inputs, task) is >= 0 and var index:
                use.Call.AddResult(index);
                break;
            case ITuple tuple:
                for (int i = 0; i < tuple.Length; i++)
                {
                    Add(tuple[i]);
                }
                break;
            case IEnumerable list and not string:
                foreach (object? element in list)
                {
                    Add(element);
                }
                break;
            default:
                AddWrapper(part);
                break;
        }
    }

    private void AddWrapper(object wrapper)
    {
        failure ??= Identity.FindException(wrapper);
        if (Identity.PayloadOf(wrapper, typeof(int)) is { } payload)
        {
            Add(payload.GetValue(wrapper));
        }
        else
        {
            traits |= OutcomeTraits.ValueUnknown | OutcomeTraits.ValueWrapped;
        }
    }
}
