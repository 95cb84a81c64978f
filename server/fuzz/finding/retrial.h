// Looks again, in a changed scene, for what one witness saw.
#pragma once

#include "fuzz/check/invariants.h"
#include "fuzz/order/explorer.h"

namespace sortie::fuzz {

class Retrial {
 public:
  Retrial(const Witness& witness, Search search);

  // The first search, narrowed to the points of order that the witness needs.
  [[nodiscard]] const Search& search() const { return search_; }

  // The witness of the same signature, if the scene still has one.
  std::optional<Witness> repeat(const Scene& scene);

  // Whether the same invariant breaks, or order still changes the same aspect under any signature.
  bool persists(const Scene& scene);

 private:
  Witnesses examine(const Scene& scene);

  Signature signature_;
  Search search_;
  Explorer explorer_;
  Inspector inspector_;
};

}  // namespace sortie::fuzz
