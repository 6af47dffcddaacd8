using System;
using System.Threading.Tasks;

namespace Awaitcheck;

/// <summary>What the kit tells a method to do next, and the awaitables that this takes.</summary>
public readonly struct Directive
{
    private readonly Call call;
    private readonly Instruction instruction;

    internal Directive(Call call, Instruction instruction)
    {
        this.call = call;
        this.instruction = instruction;
    }

    public Operation Operation =>
        instruction.Operation == Operation.AwaitTask ? Operation.AwaitTask + (int)instruction.Number : instruction.Operation;

    public long Number => instruction.Number;

    public Handle Child => Call.FromNative(instruction.Child).Handle;

    internal Probe Probe => new(call, instruction.Probe);

    public Exception Error() => call.Run.Errors.ForThrowing(Number);

    public ObjectProbe ObjectProbe()
    {
        using var own = new OwnAllocations();
        return new ObjectProbe(new CriticalProbe(this));
    }

    /// <summary>For a builder that accepts only its own awaiters, which an adapter makes from this.</summary>
    public Task AsTask() => Operation == Operation.AwaitYield ? Task.Delay(1) : ForeignTask();

    public Task ForeignTask()
    {
        TaskFollower follower;
        using (new OwnAllocations())
        {
            if (Operation == Operation.AwaitDelay)
            {
                return Task.Delay(1);
            }
            follower = new TaskFollower(Probe);
        }
        follower.Follow();
        return follower.Task;
    }

    public ValueTask ForeignValueTask()
    {
        ValueTaskFollower follower;
        using (new OwnAllocations())
        {
            follower = new ValueTaskFollower(Probe);
        }
        follower.Follow();
        return new ValueTask(follower, 0);
    }
}
