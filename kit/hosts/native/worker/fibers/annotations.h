/* The calls by which a library talks to ThreadSanitizer, as lists. The explorer ignores them: it
 * understands the fences and atomics that they describe, and a wrong one would hide a race. */
#ifndef AWC_HOSTS_NATIVE_WORKER_FIBERS_ANNOTATIONS_H
#define AWC_HOSTS_NATIVE_WORKER_FIBERS_ANNOTATIONS_H

/* clang-format off */
#define AWC_EACH_ANNOTATION(X) \
    X(__tsan_acquire) X(__tsan_release) X(__tsan_ignore_thread_begin) X(__tsan_ignore_thread_end) \
    X(__tsan_mutex_create) X(__tsan_mutex_destroy) X(__tsan_mutex_pre_lock) \
    X(__tsan_mutex_post_lock) X(__tsan_mutex_pre_unlock) X(__tsan_mutex_post_unlock) \
    X(__tsan_mutex_pre_signal) X(__tsan_mutex_post_signal) X(__tsan_mutex_pre_divert) \
    X(__tsan_mutex_post_divert) X(__tsan_destroy_fiber) X(__tsan_switch_to_fiber) \
    X(__tsan_set_fiber_name) X(__tsan_flush_memory) X(__tsan_external_register_header) \
    X(__tsan_external_assign_tag) X(__tsan_external_read) X(__tsan_external_write) \
    X(AnnotateHappensBefore) X(AnnotateHappensAfter) X(AnnotateBenignRace) \
    X(AnnotateBenignRaceSized) X(AnnotateIgnoreReadsBegin) X(AnnotateIgnoreReadsEnd) \
    X(AnnotateIgnoreWritesBegin) X(AnnotateIgnoreWritesEnd) X(AnnotateIgnoreSyncBegin) \
    X(AnnotateIgnoreSyncEnd) X(AnnotateNewMemory) X(AnnotateThreadName) X(AnnotateRWLockCreate) \
    X(AnnotateRWLockCreateStatic) X(AnnotateRWLockDestroy) X(AnnotateRWLockAcquired) \
    X(AnnotateRWLockReleased) X(AnnotateMemoryIsInitialized) X(AnnotateMemoryIsUninitialized) \
    X(AnnotateEnableRaceDetection) X(AnnotateCondVarWait) X(AnnotateCondVarSignal) \
    X(AnnotateCondVarSignalAll) X(AnnotatePublishMemoryRange) X(AnnotateUnpublishMemoryRange)

/* These return a handle, which is never null. */
#define AWC_EACH_ANNOTATION_WITH_HANDLE(X) \
    X(__tsan_get_current_fiber) X(__tsan_create_fiber) X(__tsan_external_register_tag)
/* clang-format on */

#endif
