// The part of a promise that keeps the outcome, for all three task types.
#ifndef AWC_MUTANTS_COROUTINES_STORAGE_HPP
#define AWC_MUTANTS_COROUTINES_STORAGE_HPP

#include "defects.hpp"

#include <new>

struct nothing {
};

// A result in raw storage, or an exception.
template <class T> struct storage {
    using stored = std::conditional_t<std::is_void_v<T>, nothing, T>;

    alignas(stored) char bytes[sizeof(stored) + 8];
    bool has_value = false;
    std::exception_ptr error;

    stored *place() { return reinterpret_cast<stored *>(bytes + (has(misaligns_result) ? 8 : 0)); }

    void store(stored &&value)
    {
        new (place()) stored(std::move(value));
        has_value = true;
    }

    void unhandled_exception()
    {
        if (has(rethrows_to_resumer))
            throw;
        error = has(slices_exception) ? std::make_exception_ptr(std::exception())
                                      : std::current_exception();
    }

    stored &get()
    {
        if (error)
            std::rethrow_exception(error);
        return *place();
    }

    ~storage()
    {
        if ((has_value && !has(keeps_result)) || has(destroys_unset_result))
            place()->~stored();
    }
};

// `Promise::returned` runs inside co_return.
template <class Promise, class T> struct returning : storage<T> {
    void return_value(T value)
    {
        this->store(std::move(value));
        static_cast<Promise *>(this)->returned();
    }
};

template <class Promise> struct returning<Promise, void> : storage<void> {
    void return_void() { static_cast<Promise *>(this)->returned(); }
};

#endif
