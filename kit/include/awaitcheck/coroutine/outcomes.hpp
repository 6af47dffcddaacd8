// The results and exceptions of the kit's coroutines. Each tells the kit what is done to it.
#ifndef AWAITCHECK_COROUTINE_OUTCOMES_HPP
#define AWAITCHECK_COROUTINE_OUTCOMES_HPP

#include "abi.h"

#include <exception>
#include <type_traits>
#include <utility>

// The kit's own bookkeeping, in which the checkers are to see no access.
#define AWC_UNWATCHED_ __attribute__((no_sanitize("thread")))
#define AWC_HOST_(member, ...)                                                                     \
    ::awaitcheck::detail::call_host<&awc_coroutine_host::member>(__VA_ARGS__)

namespace awaitcheck::detail
{

__attribute__((visibility("hidden"))) inline const awc_coroutine_host *host;

inline void connect(const awc_coroutine_host *given)
{
    host = given;
}

template <auto Member, class... Arguments> AWC_UNWATCHED_ auto call_host(Arguments... arguments)
{
    return (host->*Member)(arguments...);
}

template <size_t Alignment> class alignas(Alignment) result
{
public:
    result() noexcept : result(awc_value{}) {}
    explicit result(const awc_value &value) noexcept { construct({value, 0, 0}); }
    result(const result &other) noexcept { construct(other.share()); }
    result(result &&other) noexcept { construct(other.give_up()); }
    result &operator=(const result &other) noexcept { return set(other.share()); }
    result &operator=(result &&other) noexcept { return set(other.give_up()); }
    ~result() { destroy(); }

    void report_to(void *call) const noexcept
    {
        awc_result_state seen = share();
        AWC_HOST_(gave_result, call, &seen);
    }

private:
    awc_result_state state_;

    // Hides the alignment from the optimizer, since a frame may well have less.
    awc_result_state &bytes() const noexcept
    {
        auto *address = const_cast<awc_result_state *>(&state_);
        __asm__("" : "+r"(address));
        return *address;
    }

    void construct(awc_result_state state) noexcept
    {
        state.seal = reinterpret_cast<uintptr_t>(this);
        bytes() = state;
        AWC_HOST_(result_constructed);
    }

    void destroy() noexcept
    {
        awc_result_state seen = bytes();
        // A compiler drops a plain store to an object that is about to end.
        static_cast<volatile uintptr_t &>(bytes().seal) = ~reinterpret_cast<uintptr_t>(this);
        AWC_HOST_(result_destroyed, this, Alignment, &seen);
    }

    awc_result_state share() const noexcept
    {
        awc_result_state seen = bytes();
        return AWC_HOST_(result_copied, this, Alignment, &seen) ? seen : awc_result_state{};
    }

    // It keeps its reference, since an object that was moved from has to be destroyed too.
    awc_result_state give_up() noexcept
    {
        awc_result_state seen = share();
        bytes().is_moved_from = true;
        return seen;
    }

    result &set(const awc_result_state &state) noexcept
    {
        destroy();
        construct(state);
        return *this;
    }
};

// Holds one reference to the kit's error. The C++ runtime orders the uses of an exception where no
// checker sees it.
class thrown
{
public:
    AWC_UNWATCHED_ explicit thrown(awc_error *error) noexcept : error_(error) {}
    AWC_UNWATCHED_ thrown(const thrown &other) noexcept : error_(other.error_)
    {
        error_->object.retain(&error_->object);
    }
    thrown &operator=(const thrown &) = delete;
    AWC_UNWATCHED_ ~thrown() { error_->object.release(&error_->object); }

    AWC_UNWATCHED_ void report_to(void *call) const
    {
        AWC_HOST_(gave_error, call, error_, nullptr);
    }

private:
    awc_error *error_;
};

class thrown_std final : public std::exception, public thrown
{
public:
    AWC_UNWATCHED_ explicit thrown_std(awc_error *error) noexcept : thrown(error) {}
    AWC_UNWATCHED_ thrown_std(const thrown_std &other) noexcept : std::exception(), thrown(other) {}
    AWC_UNWATCHED_ ~thrown_std() override {}
    const char *what() const noexcept override { return "an exception of awaitcheck's"; }
};

[[noreturn]] __attribute__((noinline)) inline void throw_error(awc_error *error)
{
    if (AWC_HOST_(is_std_exception, error))
        throw thrown_std(error);
    throw thrown(error);
}

inline std::exception_ptr capture_error(awc_error *error)
{
    try {
        throw_error(error);
    } catch (...) {
        return std::current_exception();
    }
}

// Inside a handler. Without a call, the exception came out of a function of the library's.
__attribute__((noinline)) inline void report_exception(void *call) noexcept
{
    try {
        throw;
    } catch (const thrown &own) {
        own.report_to(call);
    } catch (const std::exception &foreign) {
        AWC_HOST_(gave_error, call, nullptr, foreign.what());
    } catch (...) {
        AWC_HOST_(gave_error, call, nullptr, "not a std::exception");
    }
}

} // namespace awaitcheck::detail

namespace awaitcheck
{

// The result types. All can be default-constructed and assigned.

struct counted_result : detail::result<alignof(awc_result_state)> {
    using result::result;
};

struct move_only_result : detail::result<alignof(awc_result_state)> {
    using result::result;
    move_only_result() = default;
    move_only_result(move_only_result &&) = default;
    move_only_result &operator=(move_only_result &&) = default;
};

struct over_aligned_result : detail::result<64> {
    using result::result;
};

// Stands for `void`, by a name that can be found in a compiler's messages.
struct void_result;

} // namespace awaitcheck

#endif
