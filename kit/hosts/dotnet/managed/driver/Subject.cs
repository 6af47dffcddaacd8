using System;

namespace Awaitcheck;

/// <summary>The hooks of an adapter that concern no single task. Generated code forwards them.</summary>
public abstract class Adapter
{
    public virtual void Initialize()
    {
    }

    public virtual void Shutdown()
    {
    }

    public virtual bool Pump() => false;

    public virtual void RouteErrors(Action<Exception> report)
    {
    }
}

/// <summary>The generated description of one subject, named SubjectN after its place in the list.</summary>
public abstract class Subject
{
    private readonly Instantiation?[] instantiations = new Instantiation?[(int)ResultType.Task + 1];

    public virtual Adapter[] Adapters => [];

    /// <summary>One generic class serves every result type, unless constraints force a class for each.</summary>
    public abstract bool IsGeneric { get; }

    protected abstract Codec DefaultCodec { get; }

    /// <summary>Calls one of the overloads that the manifest lists, and awaits what it returns.</summary>
    public virtual void Invoke(int overload, Invocation use) => throw new NotSupportedException();

    internal Instantiation Instantiate(ResultType type)
    {
        if (instantiations[(int)type] is { } known)
        {
            return known;
        }
        if (type != ResultType.Default && Instantiate(ResultType.Default) is { Codec.ValueType: null } valueless)
        {
            return valueless;
        }
        using var own = new OwnAllocations();
        Codec codec = type == ResultType.Default ? DefaultCodec : Codec.Of(type, Instantiate(ResultType.Default).TaskType);
        lock (instantiations)
        {
            return instantiations[(int)type] ??= new Instantiation(this, type, codec);
        }
    }
}

/// <summary>A subject's generated classes for one result type.</summary>
internal sealed class Instantiation
{
    private readonly Subject subject;
    private readonly ResultType type;
    private readonly Handle prototype;
    private readonly Methods?[] methods = new Methods?[2];

    public Instantiation(Subject subject, ResultType type, Codec codec)
    {
        (this.subject, this.type, Codec) = (subject, type, codec);
        prototype = (Handle)Create(Form.Struct, "Handle");
    }

    public Codec Codec { get; }

    public Type TaskType => prototype.TaskType;

    public Handle NewHandle(Call call) => prototype.CopyFor(call);

    public Methods MethodsOf(Form form)
    {
        using var own = new OwnAllocations();
        return methods[(int)form] ??= (Methods)Create(form, "Methods");
    }

    private object Create(Form form, string part) => subject.IsGeneric
        ? Library.Create(form, subject.GetType().Name + part + "`1", Codec.ValueType)
        : Library.Create(form, subject.GetType().Name + part + Convert.ToString((int)type, null));
}
