using System;
using System.Globalization;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;
using Mono.Cecil.Rocks;

namespace Awaitcheck.Rewriter;

/// <summary>Connects System.Private.CoreLib to the hooks. It can refer to no other assembly, so it
/// calls each through a pointer, which is null until the hooks have been loaded.</summary>
internal sealed class CoreLibrary
{
    private readonly ModuleDefinition module, hooksModule;
    private readonly TypeDefinition bridge;

    public CoreLibrary(ModuleDefinition module, ModuleDefinition hooksModule)
    {
        (this.module, this.hooksModule) = (module, hooksModule);
        string[] name = Framework.Bridge.Split('.');
        bridge = new TypeDefinition(name[0], name[1],
                                    TypeAttributes.Public | TypeAttributes.Abstract | TypeAttributes.Sealed,
                                    module.TypeSystem.Object);
        module.Types.Add(bridge);
        Hooks = new HookLibrary(hooksModule, AddStub);
    }

    public HookLibrary Hooks { get; }

    /// <summary>Throws if the runtime lacks a method that is intercepted.</summary>
    public void Intercept()
    {
        foreach ((MethodDefinition hook, string type, string name) in HookLibrary.Marked(hooksModule, "InterceptsAttribute"))
        {
            MethodDefinition[] found = [.. TypeNamed(type).Methods.Where(method => method.Name == name && Fits(hook, method))];
            Prepend(found is [{ HasBody: true } only] ? only : throw Lacks($"{type}.{name}"), hook);
        }
    }

    /// <summary>Throws if the runtime lacks a private member that the hooks use.</summary>
    public void CheckInternals()
    {
        foreach (MethodDefinition accessor in hooksModule.GetType("Awaitcheck.Hooks.Internals").Methods)
        {
            if (Mark(accessor, "UnsafeAccessorAttribute") is not { } mark)
                continue;
            ParameterDefinition receiver = accessor.Parameters[0];
            string owner = Mark(receiver, "UnsafeAccessorTypeAttribute")?.ConstructorArguments[0].Value as string ??
                           receiver.ParameterType.GetElementType().FullName;
            string name = mark.Properties.Select(each => each.Argument.Value as string).FirstOrDefault() ?? accessor.Name;
            TypeDefinition type = TypeNamed(owner.Replace('+', '/'));
            bool exists = accessor.ReturnType is ByReferenceType field
                ? type.Fields.Any(each => each.Name == name && each.FieldType.FullName == field.ElementType.FullName)
                : type.Methods.Any(each => each.Name == name && each.Parameters.Select(NameOfType)
                    .SequenceEqual(accessor.Parameters.Skip(1).Select(NameOfType)));
            if (!exists)
                throw Lacks($"{owner}.{name}");
        }
        if (!TypeNamed("System.Threading.Thread").Fields.Any(field => field.Name == "_startHelper"))
            throw Lacks("System.Threading.Thread._startHelper");
    }

    private static CustomAttribute? Mark(ICustomAttributeProvider member, string name) =>
        member.CustomAttributes.FirstOrDefault(mark => mark.AttributeType.Name == name);

    private static string NameOfType(ParameterDefinition parameter) => parameter.ParameterType.FullName;

    private NotSupportedException Lacks(string member) =>
        new($".NET {module.Assembly.Name.Version.Major} is not as expected: it has no {member} that the scheduler can use");

    private TypeDefinition TypeNamed(string name) => module.GetType(name) ?? throw Lacks(name);

    // Optional parameters come and go between versions, so a hook leaves them out.
    private static ParameterDefinition[] ArgumentsOf(MethodDefinition method) =>
        [.. method.HasThis ? [method.Body.ThisParameter] : Array.Empty<ParameterDefinition>(),
         .. method.Parameters.Where(parameter => !parameter.IsOptional)];

    private static bool Fits(MethodDefinition hook, MethodDefinition method)
    {
        if (!method.HasBody)
            return false;
        TypeReference[] wanted = [.. ArgumentsOf(method).Select(each => each.ParameterType)];
        if (method.ReturnType.MetadataType != MetadataType.Void)
            wanted = [.. wanted, new ByReferenceType(method.ReturnType)];
        return wanted.Length == hook.Parameters.Count && wanted.Zip(hook.Parameters).All(pair =>
            pair.First.FullName == NameOfType(pair.Second) ||
            (pair.Second.ParameterType.MetadataType == MetadataType.Object && pair.First.MetadataType == MetadataType.Class));
    }

    private void Prepend(MethodDefinition method, MethodDefinition hook)
    {
        MethodBody body = method.Body;
        body.SimplifyMacros();
        Instruction first = body.Instructions[0];
        ILProcessor code = body.GetILProcessor();
        VariableDefinition? result = method.ReturnType.MetadataType == MetadataType.Void ? null : new(method.ReturnType);

        foreach (ParameterDefinition argument in ArgumentsOf(method))
            code.InsertBefore(first, Instruction.Create(OpCodes.Ldarg, argument));
        if (result != null)
        {
            body.Variables.Add(result);
            code.InsertBefore(first, Instruction.Create(OpCodes.Ldloca, result));
        }
        code.InsertBefore(first, Instruction.Create(OpCodes.Call, Hooks.Import(hook)));
        code.InsertBefore(first, Instruction.Create(OpCodes.Brfalse, first));
        if (result != null)
            code.InsertBefore(first, Instruction.Create(OpCodes.Ldloc, result));
        code.InsertBefore(first, Instruction.Create(OpCodes.Ret));
    }

    private TypeReference Own(TypeReference type) => type switch
    {
        ByReferenceType reference => new ByReferenceType(Own(reference.ElementType)),
        PointerType pointer => new PointerType(Own(pointer.ElementType)),
        ArrayType array => new ArrayType(Own(array.ElementType)),
        { MetadataType: MetadataType.Void } => module.TypeSystem.Void,
        { MetadataType: MetadataType.Object } => module.TypeSystem.Object,
        _ => TypeNamed(type.FullName),
    };

    private MethodDefinition AddStub(MethodDefinition hook, MethodReference? replaced)
    {
        string token = hook.MetadataToken.ToInt32().ToString(CultureInfo.InvariantCulture);
        var pointer = new FieldDefinition(token, FieldAttributes.Public | FieldAttributes.Static, module.TypeSystem.IntPtr);
        var stub = new MethodDefinition(hook.Name + token, MethodAttributes.Public | MethodAttributes.Static, Own(hook.ReturnType));
        var signature = new CallSite(stub.ReturnType);
        bridge.Fields.Add(pointer);
        bridge.Methods.Add(stub);

        ILProcessor code = stub.Body.GetILProcessor();
        Instruction unattached = Instruction.Create(OpCodes.Nop);
        code.Emit(OpCodes.Ldsfld, pointer);
        code.Emit(OpCodes.Brfalse, unattached);
        foreach (ParameterDefinition parameter in hook.Parameters)
        {
            stub.Parameters.Add(new ParameterDefinition(Own(parameter.ParameterType)));
            signature.Parameters.Add(new ParameterDefinition(Own(parameter.ParameterType)));
            code.Emit(OpCodes.Ldarg, stub.Parameters[^1]);
        }
        code.Emit(OpCodes.Ldsfld, pointer);
        code.Emit(OpCodes.Calli, signature);
        code.Emit(OpCodes.Ret);

        code.Append(unattached);
        if (replaced != null)
        {
            foreach (ParameterDefinition parameter in stub.Parameters.SkipLast(1))
                code.Emit(OpCodes.Ldarg, parameter);
            code.Emit(OpCodes.Call, replaced);
        }
        else if (stub.ReturnType.MetadataType != MetadataType.Void)
        {
            // The address that it was given, or false.
            code.Emit(stub.ReturnType.IsByReference ? OpCodes.Ldarg_0 : OpCodes.Ldc_I4_0);
        }
        code.Emit(OpCodes.Ret);
        return stub;
    }
}
