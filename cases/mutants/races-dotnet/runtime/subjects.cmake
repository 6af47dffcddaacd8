# Races between work items of the pool, with timers, with a library's own threads, and inside the
# framework.

correct(CountsWorkItems runtime/Deferred runtime/deferrals/WorkItems)
mutant(TrustsQueueOrder runtime/Deferred runtime/deferrals/WorkItems IN_QUEUE_ORDER)
mutant(CountsUnguarded runtime/Deferred runtime/deferrals/WorkItems COUNTS_UNGUARDED)
correct(WaitsForAll runtime/Deferred runtime/deferrals/Combinator)
mutant(WaitsForAny runtime/Deferred runtime/deferrals/Combinator WAITS_FOR_ANY)

correct(OneShotTimer runtime/Deferred runtime/deferrals/Timer)
mutant(StoresAfterArming runtime/Deferred runtime/deferrals/Timer STORES_AFTER_ARMING)
mutant(FiresBeforeAssignment runtime/Deferred runtime/deferrals/Timer STARTS_BEFORE_ASSIGNMENT)
mutant(TicksTwice runtime/Deferred runtime/deferrals/Timer PERIODIC)
correct(Watchdog runtime/Deferred runtime/deferrals/Watchdog)
mutant(WatchdogPublishesToo runtime/Deferred runtime/deferrals/Watchdog CHECKS_THEN_SETS)
correct(TimesOut runtime/Impatient)
mutant(TimeoutRacesResult runtime/Impatient CHECKS_THEN_SETS)

correct(HelperThread runtime/Deferred runtime/deferrals/HelperThread)
mutant(MissesThePulse runtime/Deferred runtime/deferrals/HelperThread LOOKS_OUTSIDE_LOCK)
correct(StandingDispatcher runtime/Deferred runtime/deferrals/Dispatcher)
mutant(ResetsAfterDraining runtime/Deferred runtime/deferrals/Dispatcher RESETS_AFTER_DRAINING)

correct(Unregisters runtime/Cancelled)
mutant(DisposesUnderLock runtime/Cancelled DISPOSES_UNDER_LOCK)
correct(SafeLazy runtime/Lazily)
mutant(UnsafeLazy runtime/Lazily UNSAFE_LAZY)
correct(CopiesInTime runtime/Copied)
mutant(CopiesLate runtime/Copied STORES_LATE)
mutant(CopiesArrayLate runtime/Copied ARRAY_COPY STORES_LATE)

correct(ThroughChannel runtime/Deferred runtime/deferrals/Channel)
correct(Synchronized Locked SYNCHRONIZED)
mutant(ChecksOutsideSynchronized Locked SYNCHRONIZED CHECKS_OUTSIDE_LOCK)
correct(ByChance runtime/Deferred runtime/deferrals/Chance)
