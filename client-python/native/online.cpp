// Flies a seat on a server by a Python policy, through the same replica and connection as `sortie bot`.
#include <chrono>
#include <exception>
#include <optional>
#include <utility>

#include "arguments.h"
#include "client-cli/net/identity.h"
#include "client-cli/net/server_connection.h"
#include "codec/scoreboard.h"
#include "gil.h"
#include "sortie/v1/world.pb.h"
#include "state.h"
#include "world.h"

namespace sortie::python {
namespace {

constexpr auto kSignalCheckInterval = std::chrono::milliseconds(100);

py::object result_of(const client::Client& client) {
  const client::Outcome& outcome = *client.outcome();
  py::object result = parse_json(codec::result_line(*outcome.scoreboard));
  result["seat"] = client.seat();
  result["reason"] = outcome.reason;
  result["recording"] = outcome.recording;
  return result;
}

sim::Input ask_policy(const py::function& policy, const sim::World& world, int seat) {
  const py::tuple arguments = py::make_tuple(World(world), seat);
  const auto keys = py::reinterpret_steal<py::object>(
      or_wait_for_exit([&] { return PyObject_CallObject(policy.ptr(), arguments.ptr()); }));
  if (!keys) throw py::error_already_set();
  return read_keys(keys);
}

py::object play_online(const py::function& policy, const std::string& server, const std::string& match,
                       const std::string& name, std::optional<int> seat, const std::string& team, bool ready,
                       const std::string& password, const std::string& create_token, bool tls,
                       const std::filesystem::path& tls_ca) {
  net::Address address = net::parse_address(server);
  address.authorities = tls_ca.string();
  address.tls = tls || !tls_ca.empty();
  const net::Identity identity(address, match, "bot " + name);

  std::exception_ptr failure;  // It must not unwind through the connection.
  const auto fly = [&](const sim::World& world, int own_seat) -> sim::Input {
    const auto held = or_wait_for_exit([] { return py::gil_scoped_acquire(); });
    try {
      if (!failure) return ask_policy(policy, world, own_seat);
    } catch (...) {
      failure = std::current_exception();
    }
    return 0;
  };
  client::Client client(
      {.match = match,
       .name = name,
       .seat = seat,
       .team = team,
       .readiness = ready ? client::Readiness::Eager : client::Readiness::Easy,
       .pilot = fly,
       .credentials = {.password = password, .create_token = create_token, .secret = identity.secret()}},
      {});
  net::ServerConnection connection(address, client);
  while (!client.outcome()) {
    try {
      const ReleasedGil released;
      connection.poll(kSignalCheckInterval);
    } catch (const std::runtime_error& error) {
      PyErr_SetString(PyExc_ConnectionError, error.what());
      throw py::error_already_set();
    }
    // The seat is kept, as after any crash, for the bot to return to.
    if (failure) std::rethrow_exception(failure);
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  }
  py::object result = result_of(client);
  client.leave();
  return result;
}

}  // namespace

void bind_online(py::module_& module) {
  using namespace pybind11::literals;
  module.def("play", play_online, "policy"_a, "server"_a = net::kDefaultAddress,
             "match"_a = wire::kDefaultMatch, py::kw_only(), "name"_a = "python", "seat"_a = py::none(),
             "team"_a = "", "ready"_a = false, "password"_a = "", "create_token"_a = "", "tls"_a = false,
             "tls_ca"_a = "");
}

}  // namespace sortie::python
