// A subject for each defect, and the three types without one.
#include "eager.hpp"
#include "lazy.hpp"
#include "shared.hpp"

namespace
{

constexpr char names[] = "lazy, eager, shared";
const awaitcheck::detail::plugin<sizeof names, lazy, eager, shared> sound(names);
enum {
    LAZY,
    LAZY_VOID,
    EAGER,
    EAGER_VOID,
    SHARED
};

template <defect Defect> const awc_task_type *mutant(int original, const char *name)
{
    static awc_task_type table = *sound.types[original];
    static awc_coroutine_type coroutine = *table.coroutine;
    table.name = name;
    table.init = [](const awc_host *host) -> const char * {
        kit = host;
        chosen_defect = Defect;
        return nullptr;
    };
    // Its source needs a body that starts at once.
    if (Defect == starts_on_pool)
        coroutine.make_source = nullptr;
    table.coroutine = &coroutine;
    return &table;
}

} // namespace

#define LAZY_MUTANT(name) mutant<name>(LAZY, #name),
#define EAGER_MUTANT(name) mutant<name>(EAGER, #name),
#define SHARED_MUTANT(name) mutant<name>(SHARED, #name),

AWC_PLUGIN(LAZY_DEFECTS(LAZY_MUTANT) EAGER_DEFECTS(EAGER_MUTANT) SHARED_DEFECTS(SHARED_MUTANT)
               sound.types[LAZY],
           sound.types[LAZY_VOID], sound.types[EAGER], sound.types[EAGER_VOID],
           sound.types[SHARED]);
