// A stream that Beast can read and write, and that is only two strings: it has no socket, thread or clock.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include <boost/asio/any_io_executor.hpp>
#include <boost/asio/buffer.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/beast/core/error.hpp>
#include <boost/beast/core/role.hpp>

namespace sortie::host {

using Task = std::function<void()>;

// A handler cannot be copied. (Asio's any_completion_handler recurses without end when assigned, in
// Boost 1.81.)
Task task_of(auto handler) {
  return [shared = std::make_shared<decltype(handler)>(std::move(handler))] { (*shared)(); };
}

// Keeps what it is given until `MemoryStream::run`, and so works on whichever thread has the connection.
struct TaskQueue {
  std::deque<Task>* tasks;

  bool operator==(const TaskQueue&) const = default;
  static constexpr auto query(boost::asio::execution::blocking_t /*property*/) {
    return boost::asio::execution::blocking.never;
  }
  // A WebSocket needs somewhere to keep a timer, though ours are never set.
  static boost::asio::execution_context& query(boost::asio::execution::context_t /*property*/) {
    static boost::asio::io_context never_run;
    return never_run;
  }
  void execute(auto task) const { tasks->push_back(task_of(std::move(task))); }
};

// A write never waits; a read waits for `incoming`.
class MemoryStream {
 public:
  using executor_type = boost::asio::any_io_executor;  // NOLINT(readability-identifier-naming): Asio's name.

  std::string incoming;
  std::string outgoing;

  executor_type get_executor() { return TaskQueue{&tasks_}; }

  // Does all that can be done with what has come.
  void run() {
    while (!tasks_.empty() || (reading_ && taken_ < incoming.size())) {
      if (tasks_.empty()) tasks_.push_back(std::exchange(reading_, nullptr));
      const Task task = std::move(tasks_.front());
      tasks_.pop_front();
      task();
    }
    incoming.erase(0, std::exchange(taken_, 0));
  }

  void async_read_some(const auto& buffers, auto handler) {
    reading_ = task_of([this, buffers, handler = std::move(handler)]() mutable {
      std::move(handler)(boost::beast::error_code(), read_some(buffers));
    });
  }

  void async_write_some(const auto& buffers, auto handler) {
    tasks_.push_back(task_of([size = write_some(buffers), handler = std::move(handler)]() mutable {
      std::move(handler)(boost::beast::error_code(), size);
    }));
  }

  std::size_t read_some(const auto& buffers) {
    const std::size_t size = boost::asio::buffer_copy(buffers, boost::asio::buffer(incoming) + taken_);
    taken_ += size;
    return size;
  }

  std::size_t write_some(const auto& buffers) {
    const std::size_t old_size = outgoing.size();
    outgoing.resize(old_size + boost::asio::buffer_size(buffers));
    return boost::asio::buffer_copy(boost::asio::buffer(outgoing) + old_size, buffers);
  }

  std::size_t read_some(const auto& buffers, boost::beast::error_code& error) {
    error = {};
    return read_some(buffers);
  }

  std::size_t write_some(const auto& buffers, boost::beast::error_code& error) {
    error = {};
    return write_some(buffers);
  }

  // Beast finds these two by name. Hanging up is the channel's job.
  friend void async_teardown(boost::beast::role_type /*role*/, MemoryStream& stream, auto handler) {
    stream.tasks_.push_back(task_of(
        [handler = std::move(handler)]() mutable { std::move(handler)(boost::beast::error_code()); }));
  }
  [[maybe_unused]] friend void beast_close_socket(MemoryStream& /*stream*/) {}

 private:
  std::deque<Task> tasks_;
  Task reading_;
  std::size_t taken_ = 0;
};

}  // namespace sortie::host
