// Holds the field lists, and the codec, to the members that the compiler sees. Boost.PFR finds those without
// any list.
#include <set>
#include <string>
#include <vector>

#include <boost/core/demangle.hpp>
#include <boost/pfr/core.hpp>
#include <gmock/gmock.h>

#include "codec/event.h"
#include "codec/record.h"
#include "sortie/v1/event.pb.h"
#include "sortie/v1/world.pb.h"
#include "support/test_world.h"

namespace sortie::codec {
namespace {

// Adds the name of each record, at any depth, whose list does not have each of its members once.
template <typename T>
void find_bad_lists(const T& value, std::set<std::string>& names) {
  if constexpr (sim::Record<T>) {
    std::multiset<const void*> listed;
    std::multiset<const void*> members;
    T::fields([&](std::string_view /*name*/, auto member, sim::FieldInfo /*info*/) {
      listed.insert(&(value.*member));
    });
    boost::pfr::for_each_field(value, [&](const auto& member) {
      members.insert(&member);
      find_bad_lists(member, names);
    });
    if (listed != members) names.insert(boost::core::demangle(typeid(T).name()));
  } else if constexpr (sim::List<T>) {
    find_bad_lists(typename T::value_type{}, names);
  }
}

template <typename... Roots>
std::set<std::string> bad_lists() {
  std::set<std::string> names;
  (find_bad_lists(Roots{}, names), ...);
  return names;
}

TEST(FieldLists, HaveEveryMemberOfEveryRecordOnce) {
  EXPECT_THAT((bad_lists<sim::Setup, sim::State, sim::Reordering>()), testing::IsEmpty());
}

struct ListsOneTwice {
  int first = 0;
  int second = 0;
  static constexpr void fields(auto&& field) {
    field("first", &ListsOneTwice::first, sim::kAnyValue);
    field("second", &ListsOneTwice::first, sim::kAnyValue);
  }
};

TEST(FieldLists, OneThatLacksAMemberIsNamed) {
  EXPECT_THAT(bad_lists<std::vector<ListsOneTwice>>(),
              testing::ElementsAre(testing::EndsWith("ListsOneTwice")));
}

// Gives every member another value than its default, and every number one that needs its whole width.
template <typename T>
void fill_members(T& value, std::uint64_t& count) {
  if constexpr (sim::List<T>) {
    value.resize(2);
    for (auto& element : value) fill_members(element, count);
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = std::to_string(++count);
  } else if constexpr (std::is_class_v<T>) {
    boost::pfr::for_each_field(value, [&](auto& member) { fill_members(member, count); });
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>((static_cast<std::size_t>(value) + 1) % sim::kCountOf<T>);
  } else if constexpr (std::is_same_v<T, bool>) {
    value = !value;
  } else {
    value = static_cast<T>((std::uint64_t{1} << (8 * sizeof(T) - 1)) + ++count);
  }
}

template <typename T, typename Message>
bool comes_back_whole() {
  T record;
  std::uint64_t count = 0;
  fill_members(record, count);
  Message sent;
  Message received;
  encode_record(record, sent, sim::kRulesVersion);
  return received.ParseFromString(sent.SerializeAsString()) &&
         decode_record<T>(received, sim::kRulesVersion) == record;
}

TEST(RecordCodec, CarriesEveryMemberAtItsWholeWidth) {
  EXPECT_TRUE((comes_back_whole<sim::Setup, v1::Setup>()));
  EXPECT_TRUE((comes_back_whole<sim::State, v1::State>()));
  EXPECT_TRUE((comes_back_whole<sim::Reordering, v1::Reordering>()));
}

// An event has no field list, because its message has names where it has indices.
TEST(EventCodec, CarriesEveryMemberAndFillsEveryField) {
  support::TestWorld scene(sim::Ruleset::Fair);
  sim::Event event{.kind = 0, .seat = 0, .other_kind = 0, .other_seat = 0, .explosion = 0};
  const auto encoded = [&] {
    sim::Events events;
    events.start(1);
    events.add(event, events.add(event));
    v1::Event message;
    encode(*scene.world().stage, events, 1, message);
    return message;
  };
  boost::pfr::for_each_field(event, [&]<typename Member>(Member& member, std::size_t index) {
    const std::string before = encoded().SerializeAsString();
    if constexpr (std::is_class_v<Member>)
      member = {1};
    else
      member = static_cast<Member>(1);
    EXPECT_NE(encoded().SerializeAsString(), before) << "member " << index << " of sim::Event is not sent";
  });
  const v1::Event message = encoded();
  std::vector<const google::protobuf::FieldDescriptor*> filled;
  v1::Event::GetReflection()->ListFields(message, &filled);
  constexpr int kOfObjectives = 3;  // `name`, `text` and `plane`, which no member of an event holds
  EXPECT_EQ(std::ssize(filled), v1::Event::descriptor()->field_count() - kOfObjectives)
      << message.DebugString();
}

}  // namespace
}  // namespace sortie::codec
