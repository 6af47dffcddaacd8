// Turns class templates into a plugin's tables: two subjects each, with a result and without.
#ifndef AWAITCHECK_COROUTINE_TABLES_HPP
#define AWAITCHECK_COROUTINE_TABLES_HPP

#include "driver.hpp"

namespace awaitcheck
{

template <template <class...> class Task> struct traits;

}

namespace awaitcheck::detail
{

template <template <class...> class Template, class Traits, class Tag>
constexpr awc_coroutine_variant variant_if_it_fits()
{
    if constexpr (fit<Template, Traits, Tag>::fits())
        return driver<Template, Traits, Tag>::variant();
    else
        return {};
}

template <class Traits, class Result> constexpr bool carries()
{
    if constexpr (requires { Traits::template carries<Result>; })
        return Traits::template carries<Result>;
    else
        return true;
}

template <template <class...> class Template, class Traits, class Tag>
constexpr awc_coroutine_type make_coroutine_type()
{
    using type = fit<Template, Traits, Tag>;
    awc_coroutine_type table{};
    table.abi_version = AWC_COROUTINE_ABI_VERSION;
    table.connect = connect;
    table.promise_fault = type::promise_fault();
    table.awaiter_fault = type::task_fault();
    table.obstacle = type::obstacle();
    table.usual = variant_if_it_fits<Template, Traits, Tag>();
    return table;
}

// This is no part of an attempt, so that a mistake in the traits is not taken for a refusal.
template <template <class...> class Template, class Traits, class Tag>
void add_options(awc_coroutine_type &table)
{
    using type = fit<Template, Traits, Tag>;
    if constexpr (type::traits_fault() != nullptr)
        table.obstacle = type::traits_fault();
    else if constexpr (type::fits())
        driver<Template, Traits, Tag>::add_options(table);
}

// A compiler gives up on `Template<Result>` for some types, and no C++ can ask beforehand. So
// `awaitcheck run` compiles again with a bit for that result type in the template's digit here.
#ifndef AWC_REFUSED_RESULTS
#define AWC_REFUSED_RESULTS ""
#endif

enum result_bit {
    void_bit = 1,
    move_only_bit = 2,
    over_aligned_bit = 4
};

template <size_t Index, class Tag> struct attempt;

template <size_t Index, template <class...> class Template> class subjects
{
    using traits_type = traits<Template>;

    template <class Result> static constexpr bool is_tried(result_bit bit)
    {
        constexpr char refused[] = AWC_REFUSED_RESULTS;
        return carries<traits_type, Result>() && !(Index < sizeof refused && refused[Index] & bit);
    }

    // `Attempt` only puts the template's index and the result type into a compiler's messages.
    template <class Attempt, class Tag> static awc_coroutine_variant variant_for()
    {
        return variant_if_it_fits<Template, traits_type, Tag>();
    }

    template <class Attempt, class Tag> static awc_coroutine_type type_for()
    {
        return make_coroutine_type<Template, traits_type, Tag>();
    }

    static awc_task_type make_table(const char *name, const awc_coroutine_type *coroutine)
    {
        awc_task_type table{};
        table.name = name;
        table.coroutine = coroutine;
        if constexpr (requires { traits_type::pump(); })
            table.pump = []() -> bool { return traits_type::pump(); };
        return table;
    }

    awc_coroutine_type generic_type_{}, void_type_{};
    awc_task_type generic_{}, void_{};

public:
    // Appends its tables at `next`.
    void add(const char *generic_name, const char *void_name, const awc_task_type **&next)
    {
        generic_type_ = type_for<attempt<Index, counted_result>, counted_result>();
        add_options<Template, traits_type, counted_result>(generic_type_);
        generic_ = make_table(generic_name, &generic_type_);
        *next++ = &generic_;
        if constexpr (fit<Template, traits_type, counted_result>::fits()) {
            if constexpr (is_tried<move_only_result>(move_only_bit))
                generic_type_.move_only =
                    variant_for<attempt<Index, move_only_result>, move_only_result>();
            if constexpr (is_tried<over_aligned_result>(over_aligned_bit))
                generic_type_.over_aligned =
                    variant_for<attempt<Index, over_aligned_result>, over_aligned_result>();
            if constexpr (is_tried<void>(void_bit) && requires { typename Template<void>; }) {
                void_type_ = type_for<attempt<Index, void_result>, void_result>();
                add_options<Template, traits_type, void_result>(void_type_);
                void_ = make_table(void_name, &void_type_);
                void_.valueless = true;
                void_.generic_twin = &generic_;
                *next++ = &void_;
            }
        }
    }
};

// Hands out names, from the macro's arguments as they were spelled.
template <size_t Length, size_t Count> class name_list
{
    char text_[2 * Length + Count * sizeof "<T> <void>"] = {};
    char *end_ = text_;
    const char *rest_;

    const char *make(const char *suffix)
    {
        const char *name = end_;
        for (const char *letter = rest_; *letter && *letter != ','; letter++)
            if (*letter != ' ')
                *end_++ = *letter;
        while ((*end_++ = *suffix++)) {
        }
        return name;
    }

public:
    explicit name_list(const char *spelled) : rest_(spelled) {}

    std::pair<const char *, const char *> next()
    {
        std::pair<const char *, const char *> names{make("<T>"), make("<void>")};
        while (*rest_ && *rest_++ != ',') {
        }
        return names;
    }
};

template <size_t Length, template <class...> class... Templates> struct plugin {
    const awc_task_type *types[2 * sizeof...(Templates) + 1] = {};

    explicit plugin(const char *spelled) : names_(spelled)
    {
        [this]<size_t... Indices>(std::index_sequence<Indices...>)
        {
            (this->template add<Indices, Templates>(), ...);
        }
        (std::make_index_sequence<sizeof...(Templates)>());
    }

private:
    name_list<Length, sizeof...(Templates)> names_;
    const awc_task_type **next_ = types;

    template <size_t Index, template <class...> class Template> void add()
    {
        static subjects<Index, Template> made;
        auto [generic_name, void_name] = names_.next();
        made.add(generic_name, void_name, next_);
    }
};

} // namespace awaitcheck::detail

#endif
