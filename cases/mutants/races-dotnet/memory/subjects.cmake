# Right if memory is sequentially consistent, and wrong under .NET's model.

correct(VolatileFlag memory/Flagged)
mutant(PlainFlagLoad memory/Flagged PLAIN_LOAD)
mutant(PlainFlagStore memory/Flagged PLAIN_STORE)
mutant(PlainSentinelLoad memory/Flagged PLAIN_SENTINEL_LOAD)
correct(FencedFlag memory/Flagged FENCES)
mutant(FenceBeforeLoad memory/Flagged FENCES FENCE_BEFORE_LOAD)

correct(FencedOnBothSides memory/Crossed)
mutant(VolatileStoreThenLoad memory/Crossed NO_FENCES)
mutant(FencedOnOneSide memory/Crossed ONE_FENCE)

correct(AcquiresCallback memory/Callback)
correct(ArgumentInsideCallback memory/Callback PLAIN_LOAD ARGUMENT_INSIDE)
mutant(ArgumentBesideCallback memory/Callback PLAIN_LOAD)

correct(ReleasesOutcome memory/Published)
mutant(PublishesOnlyTheOutcome memory/Published PLAIN_REFERENCE)

correct(TicketLock memory/HandLocked)
mutant(PlainLockEnter memory/HandLocked PLAIN_ENTER)
mutant(PlainLockExit memory/HandLocked PLAIN_EXIT)
mutant(PeeksOutsideLock memory/HandLocked PEEKS_OUTSIDE_LOCK)
