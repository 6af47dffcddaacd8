using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.Loader;
using Awaitcheck.Hooks;

namespace Awaitcheck.Scenarios;

/// <summary>Stands in for what a test runner hands to a test to write its output to.</summary>
internal static class Stubs
{
    private static readonly Dictionary<Type, Type> Known = [];

    public static object Of(Type contract)
    {
        if (!Known.TryGetValue(contract, out Type? stub))
        {
            using var own = new Unscheduled();
            Known[contract] = stub = Implement(contract);
        }
        return Activator.CreateInstance(stub)!;
    }

    private static Type Implement(Type contract)
    {
        using AssemblyLoadContext.ContextualReflectionScope scope = AssemblyLoadContext.EnterContextualReflection(contract.Assembly);
        TypeBuilder type = AssemblyBuilder.DefineDynamicAssembly(new AssemblyName("Awaitcheck.Stub"), AssemblyBuilderAccess.Run)
            .DefineDynamicModule("Stub").DefineType("Stub", TypeAttributes.Public, contract.IsInterface ? null : contract, contract.IsInterface ? [contract] : null);
        foreach (MethodInfo method in contract.GetMethods(Marks.Any).Where(method => method.IsAbstract))
        {
            MethodBuilder body = type.DefineMethod(
                method.Name, MethodAttributes.Public | MethodAttributes.Virtual, method.ReturnType, [.. method.GetParameters().Select(parameter => parameter.ParameterType)]);
            ILGenerator code = body.GetILGenerator();
            if (method.ReturnType.IsAssignableFrom(typeof(Dictionary<string, object>)))
            {
                code.Emit(OpCodes.Newobj, typeof(Dictionary<string, object>).GetConstructor(Type.EmptyTypes)!);
            }
            else if (method.ReturnType != typeof(void))
            {
                code.Emit(OpCodes.Ldloc, code.DeclareLocal(method.ReturnType));
            }
            code.Emit(OpCodes.Ret);
            type.DefineMethodOverride(body, method);
        }
        return type.CreateType();
    }
}
