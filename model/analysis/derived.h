#pragma once

#include "model/base/progress.h"

#include <any>
#include <concepts>
#include <memory>
#include <tuple>

namespace fabricscape {

/// An immutable result that remembers the inputs it was made from, so that it is made again only when they differ.
template <class Value>
class Derived : public std::shared_ptr<const Value> {
public:
    /// Keeps the value if `inputs` equal those of last time, and otherwise replaces it by `make()`, which gives a
    /// value or a shared pointer to one. `inputs` must cover all that `make` reads. A new value that equals the old
    /// one leaves the old one in place, so that what was derived from it is kept too.
    template <class... Inputs, class Make>
    void update(std::tuple<Inputs...> inputs, Make make)
    {
        checkCancelled();
        const auto* last = std::any_cast<std::tuple<Inputs...>>(m_inputs.get());
        if (last && *last == inputs)
            return;
        const std::shared_ptr<const Value> made = shared(make());
        m_inputs = std::make_shared<const std::any>(std::move(inputs));
        if constexpr (std::equality_comparable<Value>)
            if (made && *this && *made == **this)
                return;
        std::shared_ptr<const Value>::operator=(made);
    }

    /// Identifies this value by address, for use among the inputs of another Derived.
    std::shared_ptr<const void> identity() const { return *this; }

private:
    static std::shared_ptr<const Value> shared(Value value) { return std::make_shared<const Value>(std::move(value)); }

    static std::shared_ptr<const Value> shared(std::shared_ptr<const Value> value) { return value; }

    std::shared_ptr<const std::any> m_inputs;
};

} // namespace fabricscape
