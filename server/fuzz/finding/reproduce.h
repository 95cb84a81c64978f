// Looks again, in a changed scene, for what one witness saw.
#pragma once

#include <optional>

#include "fuzz/check/invariants.h"
#include "fuzz/order/explorer.h"

namespace sortie::fuzz {

class Reproducer {
 public:
  // `search` is the one that found the witness in the scene.
  Reproducer(const Scene& scene, Witness witness, Search search);

  // That search, narrowed to one point of order, and to samples of the larger groups, if that is enough.
  [[nodiscard]] const Search& search() const { return search_; }

  // A witness of the same signature, if the scene still has one.
  std::optional<Witness> repeat(const Scene& scene);

  // The same, but with as few swaps as a far wider search can find.
  std::optional<Witness> simplest(const Scene& scene);

  // Whether the same invariant breaks, or order still changes the same aspect under any signature.
  bool persists(const Scene& scene);

 private:
  Witnesses examine(const Scene& scene, const Search& search);
  [[nodiscard]] std::optional<Witness> take_same(Witnesses witnesses) const;

  Witness first_;
  Search search_;
  Explorer explorer_;
  InvariantChecker checker_;
};

}  // namespace sortie::fuzz
