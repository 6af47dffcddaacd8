using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Awaitcheck.Tests;

/// <summary>Has the JIT compile every method of an assembly, and prints those that it rejects.
/// </summary>
internal static class CompileAll
{
    private const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Public |
        BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    private static int Main(string[] arguments)
    {
        var context = new System.Runtime.Loader.AssemblyLoadContext("rewritten");
        Assembly[] assemblies = Array.ConvertAll(arguments, context.LoadFromAssemblyPath);
        int compiled = 0, rejected = 0;
        foreach (Type type in assemblies.SelectMany(assembly => assembly.GetTypes()))
        {
            foreach (MethodBase method in type.GetMembers(Declared).OfType<MethodBase>())
            {
                try
                {
                    compiled += Compile(method, typeof(long)) || Compile(method, typeof(string)) ? 1 : 0;
                }
                catch (Exception error) when (error is InvalidProgramException or BadImageFormatException or MemberAccessException)
                {
                    Console.WriteLine($"{type}.{method.Name}: {error.Message}");
                    rejected++;
                }
            }
        }
        Console.WriteLine($"{compiled} compiled, {rejected} rejected");
        return rejected == 0 && compiled > 0 ? 0 : 1;
    }

    // False if the method has no code, or if `argument` does not fit its type parameters.
    private static bool Compile(MethodBase method, Type argument)
    {
        if (method.GetMethodBody() == null)
            return false;
        int arity = method.DeclaringType!.GetGenericArguments().Length +
            (method.IsGenericMethod ? method.GetGenericArguments().Length : 0);
        try
        {
            RuntimeHelpers.PrepareMethod(method.MethodHandle, [.. Enumerable.Repeat(argument.TypeHandle, arity)]);
            return true;
        }
        catch (Exception error) when (error is ArgumentException or TypeLoadException or System.Security.VerificationException)
        {
            return false;
        }
    }
}
