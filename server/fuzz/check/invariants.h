// What must hold of every tick, whatever its order.
#pragma once

#include <memory>

#include "fuzz/order/witness.h"

namespace sortie::fuzz {

// Keeps only working memory from one scene to the next.
class InvariantChecker {
 public:
  // Plays the tick in its natural order, and adds a witness for each invariant that breaks.
  void check(const Scene& scene, Witnesses& witnesses);

 private:
  void check_waking(const Scene& scene, Witnesses& witnesses);
  void check_snapshot(const Scene& scene, Witnesses& witnesses);
  void check_creation_order(const Scene& scene, Witnesses& witnesses);
  void check_seat_numbers(const Scene& scene, Witnesses& witnesses);
  // Reports the twin if its outcome, which is in `twin_outcome_`, differs in gameplay from the scene's.
  void compare_twin(const Scene& scene, Scene twin, const char* rule, const char* change,
                    Witnesses& witnesses);

  sim::Scratch scratch_;
  sim::Trace trace_;
  Outcome outcome_;
  Outcome twin_outcome_;
  // The last stage seen, and the same with its berths reversed, which is slow to make.
  std::shared_ptr<const sim::Stage> stage_;
  std::shared_ptr<const sim::Stage> reversed_stage_;
};

}  // namespace sortie::fuzz
