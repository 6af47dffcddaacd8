using System;
using System.Collections.Generic;
using System.Linq;
using Mono.Cecil;
using Mono.Cecil.Cil;

namespace Awaitcheck.Rewriter;

/// <summary>Lets every schedule start as a new process would. A type remembers the epoch in which
/// it was initialised; its first use in a later one zeroes its statics and runs its static
/// constructor again. Thread-statics have an epoch of their own on each thread.</summary>
internal sealed class StaticsRewriter(AssemblySet assemblies)
{
    private const string Shared = "<Statics>";
    private const string PerThread = "<ThreadStatics>";
    private const MethodAttributes Hidden = MethodAttributes.Static | MethodAttributes.HideBySig;

    public static bool IsThreadStatic(FieldDefinition field) => ThreadStaticMark(field) != null;

    public void RenewBeforeUse(FieldReference field, BodyEditor editor)
    {
        if (assemblies.Find(field) is not { } definition || !IsRenewable(definition))
            return;
        editor.Emit(CallRenew(field.DeclaringType, Shared));
        if (IsThreadStatic(definition))
            editor.Emit(CallRenew(field.DeclaringType, PerThread));
    }

    /// <summary>Adds the members that RenewBeforeUse calls. Run it after the type's methods have
    /// been rewritten.</summary>
    public static void MakeRenewable(TypeDefinition type, HookLibrary hooks)
    {
        MethodDefinition? constructor =
            type.Methods.FirstOrDefault(method => method.IsConstructor && method.IsStatic);
        List<FieldDefinition> fields = [.. type.Fields.Where(IsRenewable)];
        bool isModule = type.Name == "<Module>";
        if (fields.Count == 0 && (constructor == null || (IsGenerated(type) && !isModule)))
            return;

        if (constructor != null && !type.IsBeforeFieldInit)
            RenewOnEntry(type);
        if (fields.Find(IsThreadStatic) is { } marked)
            AddRenewal(type, PerThread, fields.Where(IsThreadStatic), null, hooks)
                .CustomAttributes.Add(new CustomAttribute(ThreadStaticMark(marked)!.Constructor));
        AddRenewal(type, Shared, fields.Where(field => !IsThreadStatic(field)), constructor, hooks);
        if (constructor == null)
            return;

        constructor.Name = Shared + "Construct";
        constructor.Attributes = Hidden | MethodAttributes.Private;
        ILProcessor code = AddMethod(type, ".cctor", MethodAttributes.Private |
            MethodAttributes.SpecialName | MethodAttributes.RTSpecialName);
        if (isModule)
        {
            code.Emit(OpCodes.Ldftn, OwnMethod(Signatures.Self(type), Shared + "Renew"));
            code.Emit(OpCodes.Call, hooks["Statics.RenewEagerly"]);
        }
        code.Append(CallRenew(Signatures.Self(type), Shared));
        code.Emit(OpCodes.Ret);
    }

    // An explicit static constructor also runs before the type's first method does.
    private static void RenewOnEntry(TypeDefinition type)
    {
        foreach (MethodDefinition method in type.Methods)
        {
            if (method.HasBody && (method.IsStatic != method.IsConstructor))
                method.Body.Instructions.Insert(0, CallRenew(Signatures.Self(type), Shared));
        }
    }

    // Returns the field that holds the epoch.
    private static FieldDefinition AddRenewal(TypeDefinition type, string prefix,
                                              IEnumerable<FieldDefinition> fields,
                                              MethodDefinition? constructor, HookLibrary hooks)
    {
        TypeReference self = Signatures.Self(type);
        TypeSystem types = type.Module.TypeSystem;
        Instruction AddressOf(FieldDefinition field) => Instruction.Create(OpCodes.Ldsflda,
            type.HasGenericParameters ? new FieldReference(field.Name, field.FieldType, self) : field);

        ILProcessor code = AddMethod(type, prefix + "Reset", MethodAttributes.Private);
        foreach (FieldDefinition field in fields)
        {
            TypeReference held = Signatures.WithoutModifiers(field.FieldType);
            code.Append(AddressOf(field));
            code.Emit(OpCodes.Initobj, held.IsPointer || held.IsFunctionPointer ? types.IntPtr : held);
        }
        if (constructor != null)
            code.Emit(OpCodes.Call, OwnMethod(self, prefix + "Construct"));
        code.Emit(OpCodes.Ret);

        var epoch = new FieldDefinition(prefix + "Epoch",
                                        FieldAttributes.Private | FieldAttributes.Static, types.Int32);
        type.Fields.Add(epoch);
        code = AddMethod(type, prefix + "Renew", MethodAttributes.Public);
        code.Append(AddressOf(epoch));
        code.Emit(OpCodes.Ldftn, OwnMethod(self, prefix + "Reset"));
        code.Emit(OpCodes.Call, hooks["Statics.Renew"]);
        code.Emit(OpCodes.Ret);
        return epoch;
    }

    /// <summary>The JIT folds a readonly static into the code, so none may be left. Run it last:
    /// the other passes leave out the loads of such fields.</summary>
    public static void MakeWritable(ModuleDefinition module)
    {
        foreach (FieldDefinition field in module.GetTypes().SelectMany(type => type.Fields))
        {
            if (IsRenewable(field))
                field.IsInitOnly = false;
        }
    }

    private static ILProcessor AddMethod(TypeDefinition type, string name, MethodAttributes access)
    {
        var method = new MethodDefinition(name, Hidden | access, type.Module.TypeSystem.Void);
        type.Methods.Add(method);
        return method.Body.GetILProcessor();
    }

    private static Instruction CallRenew(TypeReference type, string prefix) =>
        Instruction.Create(OpCodes.Call, OwnMethod(type, prefix + "Renew"));

    private static MethodReference OwnMethod(TypeReference type, string name) =>
        new(name, type.Module.TypeSystem.Void, type);

    private static bool IsRenewable(FieldDefinition field) =>
        field.IsStatic && !field.IsLiteral && !IsGenerated(field.DeclaringType) &&
        (field.Attributes & FieldAttributes.HasFieldRVA) == 0;

    // A C# `file` type also has a name that starts with an angle bracket.
    public static bool IsGenerated(TypeDefinition type) =>
        type.Name is "<Module>" or "<PrivateImplementationDetails>" ||
        type.Name.StartsWith("<>", StringComparison.Ordinal);

    private static CustomAttribute? ThreadStaticMark(FieldDefinition field) =>
        field.CustomAttributes.FirstOrDefault(
            mark => mark.AttributeType.FullName == "System.ThreadStaticAttribute");
}
