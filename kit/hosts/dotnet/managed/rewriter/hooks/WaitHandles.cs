using System;
using System.Collections.Generic;
using System.Threading;
using Microsoft.Win32.SafeHandles;

namespace Awaitcheck.Hooks;

/// <summary>Events, semaphores and mutexes. A schedule works on a copy of each one's state, so the
/// real object stays as set-up left it.</summary>
public static class WaitHandles
{
    private const int MostCounted = 4096;

    private static readonly Dictionary<SafeWaitHandle, State> States = [];

    // A thread can park on one object only, so one that waits for several handles parks on States.
    private static bool hasWaitedForSeveral;

    [Intercepts("System.Threading.WaitHandle", "WaitOneNoCheck")]
    public static bool WaitOne(WaitHandle handle, int timeout, out bool result)
    {
        bool isModelled = WaitMany([handle], all: false, timeout, out int index);
        result = index != WaitHandle.WaitTimeout;
        return isModelled;
    }

    [Intercepts("System.Threading.WaitHandle", "WaitMultiple")]
    public static bool WaitMany(WaitHandle[] handles, bool all, int timeout, out int result)
    {
        result = WaitHandle.WaitTimeout;
        if (timeout != 0)
            Statics.Waits(blocks: true);
        if (Scheduler.Mode != Mode.Scheduled || handles is not { Length: > 0 } || timeout < Timeout.Infinite)
            return false;
        long deadline = Clocks.Deadline(timeout);
        hasWaitedForSeveral |= handles.Length > 1;
        do
        {
            foreach (WaitHandle handle in handles)
                Scheduler.Reach(Point.Probe, handle.SafeWaitHandle);
            State[] states = Array.ConvertAll(handles, StateOf);
            int ready = Array.FindIndex(states, static state => state.IsReady);
            if (ready < 0 || (all && !Array.TrueForAll(states, static state => state.IsReady)))
                continue;
            foreach (State state in all ? states : [states[ready]])
                state.Take();
            result = ready;
            break;
        }
        while (timeout != 0 && Scheduler.Park(handles is [var only] ? only.SafeWaitHandle : States, deadline));
        return true;
    }

    [Intercepts("System.Threading.EventWaitHandle", "Set")]
    public static bool Set(EventWaitHandle handle, out bool result) =>
        result = Change(handle, static state => state.Count = 1);

    [Intercepts("System.Threading.EventWaitHandle", "Reset")]
    public static bool Reset(EventWaitHandle handle, out bool result) =>
        result = Change(handle, static state => state.Count = 0);

    [Intercepts("System.Threading.Semaphore", "ReleaseCore")]
    public static bool Release(Semaphore handle, int count, out int result)
    {
        int before = 0;
        bool isModelled = Change(handle, state => state.Count = (before = state.Count) + count);
        result = before;
        return isModelled;
    }

    [Intercepts("System.Threading.Mutex", "ReleaseMutex")]
    public static bool ReleaseMutex(Mutex handle) => Change(handle, static state => state.Leave());

    /// <summary>A timer that is being disposed of has only the bare handle.</summary>
    [Intercepts("System.Threading.EventWaitHandle", "Set")]
    public static bool SetBare(SafeWaitHandle handle, out bool result)
    {
        using var wrapper = new ManualResetEvent(false);
        SafeWaitHandle own = wrapper.SafeWaitHandle;
        wrapper.SafeWaitHandle = handle;
        bool isModelled = Set(wrapper, out result);
        wrapper.SafeWaitHandle = own;
        return isModelled;
    }

    [Intercepts("System.Threading.WaitHandle", "SignalAndWait")]
    public static bool SignalAndWait(WaitHandle signalled, WaitHandle awaited, int timeout, out bool result)
    {
        result = false;
        bool isModelled = signalled switch
        {
            Mutex mutex => ReleaseMutex(mutex),
            Semaphore semaphore => Release(semaphore, 1, out _),
            _ => signalled is EventWaitHandle flag && Set(flag, out _),
        };
        return isModelled && WaitOne(awaited, timeout, out result);
    }

    internal static void BeginSchedule()
    {
        States.Clear();
        hasWaitedForSeveral = false;
    }

    private static bool Change(WaitHandle handle, Action<State> change)
    {
        if (Scheduler.Mode != Mode.Scheduled)
            return false;
        Scheduler.Reach(Point.Signal, handle.SafeWaitHandle);
        change(StateOf(handle));
        if (hasWaitedForSeveral)
            Scheduler.Reach(Point.Signal, States);
        return true;
    }

    private static State StateOf(WaitHandle handle)
    {
        SafeWaitHandle key = handle.SafeWaitHandle;
        ObjectDisposedException.ThrowIf(key.IsClosed, handle);
        return States.TryGetValue(key, out State? state) ? state : States[key] = Peek(handle);
    }

    // A handle tells its state only to a wait, which may change it, so it is put back.
    private static State Peek(WaitHandle handle)
    {
        if (handle is not (EventWaitHandle or Semaphore or Mutex))
            Scheduler.GiveUp("it waits for a handle of the operating system"u8);
        using var own = new Unscheduled();
        var state = new State { IsMutex = handle is Mutex };
        if (handle is EventWaitHandle flag)
        {
            state.Count = flag.WaitOne(0) ? 1 : 0;
            state.StaysSet = flag.Set() && flag.WaitOne(0) && flag.WaitOne(0);
            _ = state.Count > 0 ? flag.Set() : flag.Reset();
        }
        else if (handle is Semaphore semaphore)
        {
            while (state.Count < MostCounted && semaphore.WaitOne(0))
                state.Count++;
            if (state.Count > 0)
                semaphore.Release(state.Count);
        }
        else if (!handle.WaitOne(0) || ReleaseAll((Mutex)handle) > 1)
        {
            Scheduler.GiveUp("it has a mutex that is held from the start"u8);
        }
        return state;
    }

    private static int ReleaseAll(Mutex mutex)
    {
        for (int count = 0; ; count++)
        {
            try
            {
                mutex.ReleaseMutex();
            }
            catch (ApplicationException)
            {
                return count;
            }
        }
    }

    private sealed class State
    {
        private Thread? owner;

        /// <summary>For a mutex, how many times its owner holds it.</summary>
        public int Count { get; set; }

        public bool StaysSet { get; set; }

        public bool IsMutex { get; init; }

        public bool IsReady => IsMutex ? Count == 0 || owner == Thread.CurrentThread : Count > 0;

        public void Take()
        {
            owner = Thread.CurrentThread;
            Count += IsMutex ? 1 : StaysSet ? 0 : -1;
        }

        public void Leave()
        {
            if (Count == 0 || owner != Thread.CurrentThread)
                throw new SynchronizationLockException();
            Count--;
        }
    }
}
