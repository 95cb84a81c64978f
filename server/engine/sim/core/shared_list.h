// A vector that never changes, and whose copies share its elements.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace sortie::sim {

template <typename T>
class SharedList {
 public:
  SharedList() : SharedList(std::vector<T>{}) {}
  explicit SharedList(std::vector<T> elements)
      : elements_(std::make_shared<const std::vector<T>>(std::move(elements))), first_(elements_->data()) {}

  [[nodiscard]] const T& operator[](std::size_t index) const { return first_[index]; }
  [[nodiscard]] const T& at(std::size_t index) const { return elements_->at(index); }
  [[nodiscard]] const T& front() const { return elements_->front(); }
  [[nodiscard]] const T& back() const { return elements_->back(); }
  [[nodiscard]] const T* data() const { return first_; }
  [[nodiscard]] std::size_t size() const { return elements_->size(); }
  [[nodiscard]] bool empty() const { return elements_->empty(); }
  [[nodiscard]] auto begin() const { return elements_->begin(); }
  [[nodiscard]] auto end() const { return elements_->end(); }
  operator const std::vector<T>&() const { return *elements_; }

 private:
  std::shared_ptr<const std::vector<T>> elements_;
  const T* first_;  // so that indexing costs what a vector's does
};

}  // namespace sortie::sim
