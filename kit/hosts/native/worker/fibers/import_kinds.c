/* What a call means to the explorer, for the functions that have no hook. */
#include "hosts/native/worker/fibers/hooks.h"

#include <fnmatch.h>

/* clang-format off */
static const char *const harmless[] = {
    "__cxa_finalize", "__errno_location", "__stack_chk_fail", "__tls_get_addr", "__gmon_start__",
    "_Unwind_*", "__g@(cc|xx)_personality_v0", "__?(u)@(div|mod)ti3", "__ctype_*_loc",
    "pthread_@(self|equal)", "thrd_@(current|equal)", "pthread_*attr_*", "pthread_*_init",
    "pthread_[gs]et@(name_np|affinity_np|schedparam|cancelstate|canceltype)", "pthread_testcancel",
    "@(mtx|cnd|sem)_init", "@(sem|pthread_barrier)_destroy",
    "get@(pid|env|pagesize|_nprocs)", "sysconf", "sched_getaffinity", "clock_getres",
    "strerror", "?(__isoc23_)strto?(u)l?(l)", "atoi",
    "@(sin|cos|pow|exp|log|log2|sqrt|floor|ceil|round|fmod)?(f)",
    "?(__)?(v)?(f|sn)printf?(_chk)", "?(f)put@(s|c|char)", "fwrite", "fflush", "perror",
    NULL,
};

/* These keep to their own thread's memory, or synchronise through functions that have hooks. */
static const char *const harmless_cxx[] = {
    "__cxa_*", "__dynamic_cast", "__once_proxy", "_ZSt9terminatev", "_ZNSaI*",
    "_Z*@(__throw_|exception|_error|_category|bad_|invalid_argument|out_of_range|assert_fail)*",
    "_Z*@(thread|mutex|condition_variable|chrono|futex|_atomic_|future|promise|__assoc_sub_state)*",
    "_Z*@(_countD|__get_deleter|_Sp_make_shared_tag|_Hash_bytes|_Prime_rehash|__next_prime)*",
    "_Z*ios_base@(4Init|_library_init)*",
    NULL,
};

static const char *const counting_cxx[] = {
    "__cxa_@(end_catch|decrement_exception_refcount)", "_Z*exception_ptr@(10_M_release|D|aS)*",
    "_Z*__release_weak*",
    NULL,
};

/* These block, reach beyond the process, or leave something that cannot be rolled back. */
static const char *const refused[] = {
    "?(__)@(pthread|thrd|sem|mtx|cnd|aio|mq|shm|tsan)_*", "io_uring*",
    "@(socket|socketpair|connect|accept|accept4|bind|listen|getaddrinfo|gethostbyname*)",
    "?(__)@(send|recv)?(to|from|msg|mmsg|file*)?(_chk)", "?(p)select",
    "?(__)?(f|fd|fre|p|dl|dlm)open?(at|dir)?(64)?(_2)", "creat?(64)", "@(mk?(o)stemp|tmpfile)*",
    "@(unlink|remove|rename|mkdir|rmdir)?(at)", "?(__)p@(read|write)*", "@(read|write)v", "dup?([23])",
    "?(__)@(getline|getdelim|getchar|getc|fgetc|fgets|fread)?(_chk)", "?(__isoc??_)?(f)scanf",
    "@(system|fork|vfork|clone|kill|waitpid|waitid|wait|wait4)", "exec[lv]*", "posix_spawn?(p)",
    "sig@(wait|waitinfo|timedwait|suspend|nalfd)", "timer_create", "timerfd_gettime", "setitimer", "alarm",
    "inotify_init*", "m?(un|re)map?(64)", "?(s)brk", "dlclose", "@(set|put|unset)env",
    NULL,
};
/* clang-format on */

static bool is_among(const char *const *patterns, const char *name)
{
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, name, FNM_EXTMATCH) == 0)
            return true;
    return false;
}

awc_import_kind awc_import_kind_of(const char *name, const awc_module *provider)
{
    if (provider && provider->kind == AWC_CODE_LIBRARY)
        return AWC_IMPORT_FROM_LIBRARY;
    if (provider && is_among(counting_cxx, name))
        return AWC_IMPORT_COUNTS_REFERENCES;
    if (is_among(harmless, name) || (provider && is_among(harmless_cxx, name)))
        return AWC_IMPORT_HARMLESS;
    return is_among(refused, name) ? AWC_IMPORT_REFUSED : AWC_IMPORT_UNKNOWN;
}
