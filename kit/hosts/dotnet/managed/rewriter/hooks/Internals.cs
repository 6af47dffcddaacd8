using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Awaitcheck.Hooks;

/// <summary>The private members of the runtime that the hooks use. The rewriter checks that each
/// exists.</summary>
internal static class Internals
{
    private const string StartHelper = "System.Threading.Thread+StartHelper";

    public static ref byte DataOf(object target) => ref Unsafe.As<StrongBox<byte>>(target).Value;

    /// <summary>Of its fields or elements, in whole words.</summary>
    public static long SizeOf(object target) => ((long)GetRawObjectDataSize(null, target) + 7) & ~7L;

    [UnsafeAccessor(UnsafeAccessorKind.Method)]
    public static extern object MemberwiseClone(object target);

    [UnsafeAccessor(UnsafeAccessorKind.StaticMethod)]
    public static extern void BulkMoveWithWriteBarrier(
        [UnsafeAccessorType("System.Buffer")] object? owner, ref byte to, ref byte from, nuint size);

    [UnsafeAccessor(UnsafeAccessorKind.StaticMethod)]
    public static extern void DispatchWorkItem(
        [UnsafeAccessorType("System.Threading.ThreadPoolWorkQueue")] object? owner, object item, Thread thread);

    [UnsafeAccessor(UnsafeAccessorKind.Method, Name = "Run")]
    public static extern void RunStartHelper([UnsafeAccessorType(StartHelper)] object helper);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "_start")]
    public static extern ref Delegate? EntryOf([UnsafeAccessorType(StartHelper)] object helper);

    [UnsafeAccessor(UnsafeAccessorKind.StaticField, Name = "t_currentThread")]
    public static extern ref Thread? CurrentThread(Thread? owner);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "_executionContext")]
    public static extern ref ExecutionContext? ExecutionContextOf(Thread thread);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "_synchronizationContext")]
    public static extern ref SynchronizationContext? SynchronizationContextOf(Thread thread);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "_lockObj")]
    public static extern ref Lock? LockOf(ref Lock.Scope scope);

    [UnsafeAccessor(UnsafeAccessorKind.Field, Name = "_count")]
    public static extern ref int CountOf(ref SpinWait spinner);

    [UnsafeAccessor(UnsafeAccessorKind.StaticMethod)]
    private static extern nuint GetRawObjectDataSize(
        [UnsafeAccessorType("System.Runtime.CompilerServices.RuntimeHelpers")] object? owner, object target);
}
