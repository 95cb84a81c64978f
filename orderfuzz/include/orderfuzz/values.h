// Outcomes and items of any type: how they are printed and compared, and where two of them differ.
#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <iomanip>
#include <iterator>
#include <limits>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace orderfuzz {
namespace detail {

template <template <typename> typename Expression, typename T, typename = void>
inline constexpr bool kHas = false;
template <template <typename> typename Expression, typename T>
inline constexpr bool kHas<Expression, T, std::void_t<Expression<T>>> = true;

template <typename T>
using Streaming = decltype(std::declval<std::ostream&>() << std::declval<const T&>());
template <typename T>
using Element = typename std::iterator_traits<decltype(std::begin(std::declval<const T&>()))>::value_type;
template <typename T>
using TupleSize = decltype(std::tuple_size<T>::value);
template <typename T>
using Key = typename T::key_type;
template <typename T>
using Mapped = typename T::mapped_type;
template <typename T>
using UniqueKeys = decltype(std::declval<const T&>().at(std::declval<Key<T>>()));
template <typename T>
using Pointee = typename T::element_type;

template <typename T>
inline constexpr bool kIsOptional = false;
template <typename T>
inline constexpr bool kIsOptional<std::optional<T>> = true;
template <typename T>
inline constexpr bool kIsText = std::is_convertible_v<const T&, std::string_view>;

template <typename T>
constexpr bool is_sequence() {
  // The elements of a filesystem path are paths.
  if constexpr (kHas<Element, T> && !kHas<Key, T> && !kIsText<T>) return !std::is_same_v<Element<T>, T>;
  return false;
}

// Stands for a value that cannot be printed.
inline constexpr std::string_view kUnknown = "?";

inline std::string quote(std::string_view text) {
  std::ostringstream out;
  out << '"' << std::hex << std::setfill('0');
  for (const char letter : text) {
    const int code = static_cast<unsigned char>(letter);
    if (code < ' ' || code == 0x7f)
      out << "\\x" << std::setw(2) << code;
    else
      out << (letter == '"' || letter == '\\' ? "\\" : "") << letter;
  }
  return out.str() + '"';
}

// With enough digits to tell it from its neighbours, so two numbers that differ never look alike.
template <typename Real>
std::string real_text(Real value) {
  for (int digits = std::numeric_limits<Real>::digits10;; ++digits) {
    std::stringstream text;
    text.imbue(std::locale::classic());
    text << std::setprecision(digits) << value;
    Real read = 0;
    if (digits >= std::numeric_limits<Real>::max_digits10 || (text >> read && read == value))
      return text.str();
  }
}

template <typename T>
std::string to_text(const T& value);

template <typename Range>
std::string range_text(const Range& range) {
  constexpr std::size_t kMostShown = 32;
  std::string text;
  std::size_t count = 0;
  for (auto element = std::begin(range); element != std::end(range); ++element) {
    if (count++ >= kMostShown) continue;
    text += count == 1 ? "" : ", ";
    if constexpr (kHas<Mapped, Range>)
      text += to_text(element->first) + ": " + to_text(element->second);
    else
      text += to_text<Element<Range>>(*element);
  }
  return '{' + text + (count > kMostShown ? ", and " + std::to_string(count - kMostShown) + " more}" : "}");
}

template <typename T>
std::string to_text(const T& value) {
  if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_same_v<T, char>) {
    return quote({&value, 1});
  } else if constexpr (std::is_integral_v<T>) {
    return std::to_string(value);
  } else if constexpr (std::is_floating_point_v<T>) {
    return real_text(value);
  } else if constexpr (std::is_same_v<T, const char*>) {
    return value == nullptr ? "null" : quote(value);
  } else if constexpr (std::is_pointer_v<T> || kHas<Pointee, T> ||
                       std::is_null_pointer_v<T>) {  // NOLINT(*-clone)
    return std::string(kUnknown);  // An address says nothing, and what it points to may be gone.
  } else if constexpr (kIsText<T> && !std::is_array_v<T>) {
    return quote(value);
  } else if constexpr (kHas<Streaming, T> && !std::is_array_v<T>) {
    std::ostringstream text;
    text << value;
    return text.str();
  } else if constexpr (std::is_enum_v<T>) {
    return std::to_string(static_cast<std::underlying_type_t<T>>(value));
  } else if constexpr (kIsOptional<T>) {
    return value ? to_text(*value) : "none";
  } else if constexpr (kHas<Element, T>) {
    return range_text(value);
  } else if constexpr (kHas<TupleSize, T>) {
    std::string text;
    std::apply([&](const auto&... each) { ((text += (text.empty() ? "" : ", ") + to_text(each)), ...); },
               value);
    return '(' + text + ')';
  } else {
    return std::string(kUnknown);
  }
}

// Says where an element is, as in "[2][0]". It is a function, so that comparing builds no strings.
using Path = std::function<std::string()>;

inline std::string no_path() { return {}; }

// Whether `same(path, a, b)` holds for each pair of elements of two sequences, maps, tuples or optionals, to
// any depth. Anything else, and two of those that differ in size or keys, is given to it whole.
template <typename T, typename Same>
bool same_elements(const T& one, const T& another, const Path& path, const Same& same);

template <typename T, typename Index, typename Same>
bool same_at(const T& one, const T& another, const Index& index, const Path& path, const Same& same) {
  const Path inner = [&] { return path() + '[' + to_text(index) + ']'; };
  return same_elements(one, another, inner, same);
}

template <typename T, typename Same, std::size_t... Index>
bool same_members(const T& one, const T& another, const Path& path, const Same& same,
                  std::index_sequence<Index...> /*indices*/) {
  return (same_at(std::get<Index>(one), std::get<Index>(another), Index, path, same) && ...);
}

template <typename T, typename Same>
bool same_elements(const T& one, const T& another, const Path& path, const Same& same) {
  if constexpr (kHas<UniqueKeys, T>) {
    bool same_keys = one.size() == another.size();
    for (const auto& entry : one) same_keys = same_keys && another.find(entry.first) != another.end();
    if (!same_keys) return same(path, one, another);
    for (const auto& entry : one)
      if (!same_at(entry.second, another.at(entry.first), entry.first, path, same)) return false;
    return true;
  } else if constexpr (is_sequence<T>()) {
    auto other = std::begin(another);
    if (std::distance(std::begin(one), std::end(one)) != std::distance(other, std::end(another)))
      return same(path, one, another);
    std::size_t index = 0;
    for (auto element = std::begin(one); element != std::end(one); ++element, ++other)
      if (!same_at<Element<T>>(*element, *other, index++, path, same)) return false;
    return true;
  } else if constexpr (kIsOptional<T>) {
    return one && another ? same_elements(*one, *another, path, same) : same(path, one, another);
  } else if constexpr (kHas<TupleSize, T>) {
    return same_members(one, another, path, same, std::make_index_sequence<std::tuple_size_v<T>>());
  } else {
    return same(path, one, another);
  }
}

}  // namespace detail

// The usual comparison of outcomes.
struct Equal {
  template <typename T>
  bool operator()(const T& one, const T& another) const {
    return one == another;
  }
};

// Lets floating-point numbers differ, by themselves or inside sequences, maps, tuples and optionals. All else
// must be equal. One NaN is like another.
struct Tolerance {
  double absolute = 0;
  double relative = 0;  // to the larger of the two

  template <typename T>
  bool operator()(const T& one, const T& another) const {
    return detail::same_elements(
        one, another, detail::no_path, [this](const auto& /*path*/, const auto& a, const auto& b) {
          if constexpr (std::is_floating_point_v<std::decay_t<decltype(a)>>) {
            const auto gap = std::abs(a - b);
            return a == b || (std::isnan(a) && std::isnan(b)) ||
                   (std::isfinite(gap) && gap <= absolute + relative * std::fmax(std::abs(a), std::abs(b)));
          } else {
            return a == b;
          }
        });
  }
};

inline Tolerance within(double absolute, double relative = 0) { return {absolute, relative}; }

namespace detail {

// As in "[2]: 10 becomes 0". Empty if the outcomes have no elements, or a comparison of the user's own leaves
// it unknown which of them count.
template <typename T, typename Same>
std::string first_difference(const T& natural, const T& permuted, [[maybe_unused]] const Same& same) {
  std::string found;
  if constexpr (std::is_same_v<Same, Equal> || std::is_same_v<Same, Tolerance>) {
    same_elements(natural, permuted, no_path, [&](const auto& path, const auto& a, const auto& b) {
      // By their text, since the elements of a type with == need not have one.
      bool alike = to_text(a) == to_text(b);
      if constexpr (std::is_same_v<Same, Tolerance>) alike = same(a, b);
      if (!alike && !path().empty()) found = path() + ": " + to_text(a) + " becomes " + to_text(b);
      return alike;
    });
  }
  return found;
}

}  // namespace detail
}  // namespace orderfuzz
