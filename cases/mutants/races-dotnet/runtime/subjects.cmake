# Races between work items of the pool, with timers, with a library's own threads, and inside the
# framework.

correct(CountsWorkItems runtime/Deferred WORK_ITEMS)
mutant(TrustsQueueOrder runtime/Deferred WORK_ITEMS IN_QUEUE_ORDER)
mutant(CountsUnguarded runtime/Deferred WORK_ITEMS COUNTS_UNGUARDED)
correct(WaitsForAll runtime/Deferred COMBINATOR)
mutant(WaitsForAny runtime/Deferred COMBINATOR WAITS_FOR_ANY)

correct(OneShotTimer runtime/Deferred TIMER)
mutant(StoresAfterArming runtime/Deferred TIMER STORES_AFTER_ARMING)
mutant(FiresBeforeAssignment runtime/Deferred TIMER STARTS_BEFORE_ASSIGNMENT)
mutant(TicksTwice runtime/Deferred TIMER PERIODIC)
correct(Watchdog runtime/Deferred WATCHDOG)
mutant(WatchdogPublishesToo runtime/Deferred WATCHDOG CHECKS_THEN_SETS)
correct(TimesOut runtime/Impatient)
mutant(TimeoutRacesResult runtime/Impatient CHECKS_THEN_SETS)

correct(HelperThread runtime/Deferred HELPER_THREAD)
mutant(MissesThePulse runtime/Deferred HELPER_THREAD LOOKS_OUTSIDE_LOCK)
correct(StandingDispatcher runtime/Deferred DISPATCHER)
mutant(ResetsAfterDraining runtime/Deferred DISPATCHER RESETS_AFTER_DRAINING)

correct(Unregisters runtime/Cancelled)
mutant(DisposesUnderLock runtime/Cancelled DISPOSES_UNDER_LOCK)
correct(SafeLazy runtime/Lazily)
mutant(UnsafeLazy runtime/Lazily UNSAFE_LAZY)
correct(CopiesInTime runtime/Copied)
mutant(CopiesLate runtime/Copied STORES_LATE)
mutant(CopiesArrayLate runtime/Copied ARRAY_COPY STORES_LATE)

correct(ThroughChannel runtime/Deferred CHANNEL)
correct(Synchronized Locked SYNCHRONIZED)
mutant(ChecksOutsideSynchronized Locked SYNCHRONIZED CHECKS_OUTSIDE_LOCK)
correct(ByChance runtime/Deferred CHANCE)
