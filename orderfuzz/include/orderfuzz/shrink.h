// The two searches that make a failing case smaller. They know nothing of what is being shrunk.
#pragma once

#include <algorithm>
#include <cstddef>

namespace orderfuzz {

// Delta debugging of a list of `size` parts: halves, then quarters, and so on until no single part can go.
// `try_remove(first, count)` removes those parts if the case still fails without them, and says whether it
// did. Returns whether any part went.
template <typename TryRemove>
bool remove_unneeded(std::size_t size, TryRemove&& try_remove) {
  const std::size_t original = size;
  for (std::size_t before = size + 1; size < before;) {
    before = size;
    for (std::size_t chunk = size; chunk > 0; chunk = chunk == 1 ? 0 : (chunk + 1) / 2) {
      for (std::size_t first = 0; first < size;) {
        const std::size_t count = std::min(chunk, size - first);
        if (try_remove(first, count))
          size -= count;
        else
          first += count;
      }
    }
  }
  return size < original;
}

// Between a number that passes and one that fails, finds one that fails next to one that passes. If `fails`
// is ever true, it is last true of the answer.
template <typename Number, typename Fails>
Number bisect(Number passing, Number failing, Fails&& fails) {
  while (std::max(passing, failing) - std::min(passing, failing) > 1) {
    const Number middle = passing + (failing - passing) / 2;
    (fails(middle) ? failing : passing) = middle;
  }
  return failing;
}

}  // namespace orderfuzz
