// The lists in a message.
#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace google::protobuf {

class Message;

// NOLINTBEGIN(readability-identifier-naming): libprotobuf's names.
template <typename T>
class RepeatedField : public std::vector<T> {
 public:
  using std::vector<T>::vector;

  [[nodiscard]] int size() const { return static_cast<int>(std::vector<T>::size()); }
  [[nodiscard]] const T& Get(int index) const { return (*this)[index]; }
  void Add(T value) { this->push_back(std::move(value)); }
  template <typename Iterator>
  void Add(Iterator first, Iterator last) {
    this->insert(this->end(), first, last);
  }
  template <typename Iterator>
  void Assign(Iterator first, Iterator last) {
    this->assign(first, last);
  }
  void Clear() { this->clear(); }
};

// A message on the heap, which is copied with its owner.
class OwnedMessage {
 public:
  explicit OwnedMessage(Message* message);
  OwnedMessage(const OwnedMessage& other);
  OwnedMessage(OwnedMessage&& other) noexcept;
  OwnedMessage& operator=(OwnedMessage other) noexcept;
  ~OwnedMessage();

  Message& operator*() const { return *message_; }

 private:
  std::unique_ptr<Message> message_;
};

using MessageList = RepeatedField<OwnedMessage>;

// Adds only the type to a MessageList, so that a message can hand one out as this, as libprotobuf's do.
template <typename T>
class RepeatedPtrField : public MessageList {
 public:
  template <typename Element>
  class Iterator {
   public:
    using iterator_category = std::random_access_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = Element*;
    using reference = Element&;

    Iterator() = default;
    explicit Iterator(const OwnedMessage* at) : at_(at) {}

    Element& operator*() const { return static_cast<Element&>(**at_); }
    Element* operator->() const { return &**this; }
    Element& operator[](difference_type offset) const { return *(*this + offset); }
    Iterator& operator+=(difference_type offset) { return *this = *this + offset; }
    Iterator& operator-=(difference_type offset) { return *this += -offset; }
    Iterator& operator++() { return *this += 1; }
    Iterator& operator--() { return *this -= 1; }
    Iterator operator++(int) { return Iterator(at_++); }
    Iterator operator--(int) { return Iterator(at_--); }
    Iterator operator+(difference_type offset) const { return Iterator(at_ + offset); }
    friend Iterator operator+(difference_type offset, Iterator from) { return from + offset; }
    Iterator operator-(difference_type offset) const { return Iterator(at_ - offset); }
    difference_type operator-(Iterator other) const { return at_ - other.at_; }
    auto operator<=>(const Iterator&) const = default;

   private:
    const OwnedMessage* at_ = nullptr;
  };
  using value_type = T;

  [[nodiscard]] Iterator<const T> begin() const { return Iterator<const T>(MessageList::data()); }
  [[nodiscard]] Iterator<const T> end() const { return begin() + size(); }
  Iterator<T> begin() { return Iterator<T>(MessageList::data()); }
  Iterator<T> end() { return begin() + size(); }
  const T& operator[](int index) const { return begin()[index]; }
  T& operator[](int index) { return begin()[index]; }
  [[nodiscard]] const T& Get(int index) const { return begin()[index]; }
  T* Add() { return static_cast<T*>(&*emplace_back(new T)); }
  void Add(T value) { *Add() = std::move(value); }
  template <typename Source>
  void Assign(Source first, Source last) {
    for (clear(); first != last; ++first) Add(*first);
  }

 private:
  // Or ranges would take it for an array of T.
  using MessageList::data;
};

template <>
class RepeatedPtrField<std::string> : public RepeatedField<std::string> {};
// NOLINTEND(readability-identifier-naming)

}  // namespace google::protobuf
