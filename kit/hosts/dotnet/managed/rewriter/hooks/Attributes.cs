using System;

namespace Awaitcheck.Hooks;

/// <summary>Has the runtime's method call this hook first, with its receiver and its arguments, and
/// return at once if the hook returns true. A last `out` parameter is the result.</summary>
[AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
internal sealed class InterceptsAttribute(string type, string method) : Attribute
{
    public string Type => type;

    public string Method => method;
}

/// <summary>Has rewritten code call this hook in place of the framework's method, with its receiver,
/// its arguments and the site.</summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class ReplacesAttribute(string type, string method) : Attribute
{
    public string Type => type;

    public string Method => method;
}
