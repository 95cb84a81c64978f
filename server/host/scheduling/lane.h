// Where one match's handlers run: on the threads that matches share, or in the background. Its strand is made
// over the lane, so the match changes threads with its sockets and timers as they are.
#pragma once

#include <atomic>
#include <utility>

#include <boost/asio/execution.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/require.hpp>
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>

#include "host/scheduling/background_pool.h"

namespace sortie::host {

struct Lane : boost::intrusive_ref_counter<Lane> {
  Lane(boost::asio::io_context& shared_threads, BackgroundPool& background_threads)
      : shared(shared_threads), background(background_threads) {}

  boost::asio::io_context& shared;
  BackgroundPool& background;
  std::atomic<bool> in_background = false;  // It holds for the handlers that come afterwards.
};

// It is the size of one pointer, so that its strand fits in an any_io_executor with no allocation.
template <typename Blocking = boost::asio::execution::blocking_t::possibly_t>
class LaneExecutor {
 public:
  using Never = boost::asio::execution::blocking_t::never_t;

  explicit LaneExecutor(boost::intrusive_ptr<Lane> lane) : lane_(std::move(lane)) {}
  // Asio asks for the noexcept, which intrusive_ptr leaves out.
  LaneExecutor(const LaneExecutor&) noexcept = default;
  LaneExecutor(LaneExecutor&&) noexcept = default;
  LaneExecutor& operator=(const LaneExecutor&) noexcept = default;
  LaneExecutor& operator=(LaneExecutor&&) noexcept = default;
  ~LaneExecutor() = default;

  bool operator==(const LaneExecutor& other) const noexcept { return lane_ == other.lane_; }

  [[nodiscard]] LaneExecutor<Never> require(Never /*property*/) const { return LaneExecutor<Never>(lane_); }
  static constexpr boost::asio::execution::blocking_t query(boost::asio::execution::blocking_t /*property*/) {
    return Blocking();
  }
  [[nodiscard]] boost::asio::io_context& query(boost::asio::execution::context_t /*property*/) const {
    return lane_->shared;
  }

  void execute(auto task) const {
    if (lane_->in_background.load(std::memory_order_relaxed)) return lane_->background.post(std::move(task));
    boost::asio::require(lane_->shared.get_executor(), Blocking()).execute(std::move(task));
  }

 private:
  boost::intrusive_ptr<Lane> lane_;
};

}  // namespace sortie::host
