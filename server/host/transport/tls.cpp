#include "host/transport/tls.h"

#include <array>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include "host/transport/protocol_sniffer.h"
#include "text/text.h"

namespace sortie::net {
namespace {

std::string openssl_cause() {
  const unsigned long error = ERR_get_error();
  ERR_clear_error();
  if (ERR_SYSTEM_ERROR(error)) return std::generic_category().message(ERR_GET_REASON(error));
  const char* const reason = ERR_reason_error_string(error);
  return reason != nullptr ? reason : "no cause is given";
}

void require_loaded(int result, std::string_view what, const std::filesystem::path& file) {
  if (result == 1) return;
  throw std::runtime_error(
      fmt::format("cannot use {} as {}: {}", text::quote(file.string()), what, openssl_cause()));
}

class TlsLayer final : public Layer {
 public:
  TlsLayer(SSL_CTX* context, bool server, std::string server_name)
      : session_(SSL_new(context), SSL_free), checked_(!server) {
    if (!session_) throw std::bad_alloc();
    SSL_set_bio(session_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    (server ? SSL_set_accept_state : SSL_set_connect_state)(session_.get());
    if (server_name.empty()) return;
    SSL_ctrl(session_.get(), SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, server_name.data());
  }

  Decoded decode(std::string_view bytes) override {
    if (!checked_) {
      bytes = first_bytes_ += bytes;
      if (first_bytes_.size() < kSniffBytes) return {};
      checked_ = true;
      const wire::ProtocolError error(v1::Error::MALFORMED,
                                      "this server speaks only TLS: use --tls, or https");
      if (!may_be_tls(first_bytes_)) return {.reply = refusal_for(first_bytes_, error), .finished = true};
    }
    ERR_clear_error();
    BIO_write(SSL_get_rbio(session_.get()), bytes.data(), std::ssize(bytes));
    Decoded decoded;
    std::array<char, 4096> buffer;
    int size = 0;
    while ((size = SSL_read(session_.get(), buffer.data(), buffer.size())) > 0)
      decoded.payload.append(buffer.data(), size);
    const int state = SSL_get_error(session_.get(), size);
    decoded.finished = state != SSL_ERROR_WANT_READ;
    if (state == SSL_ERROR_SSL) decoded.cause = failure();
    decoded.reply = decoded.finished ? output() : encrypt();
    return decoded;
  }

  std::string encode(const wire::Frames& payload) override {
    unsent_ += *payload;
    return encrypt();
  }

  std::string shutdown() override {
    if (SSL_is_init_finished(session_.get()) == 1) SSL_shutdown(session_.get());
    return output();
  }

 private:
  // Until the handshake is done, this only moves it along.
  std::string encrypt() {
    if (!unsent_.empty() && SSL_write(session_.get(), unsent_.data(), std::ssize(unsent_)) > 0)
      unsent_ = std::string();
    return output();
  }

  std::string output() {
    BIO* const out = SSL_get_wbio(session_.get());
    std::string bytes(BIO_ctrl_pending(out), '\0');
    if (!bytes.empty()) BIO_read(out, bytes.data(), std::ssize(bytes));
    return bytes;
  }

  [[nodiscard]] std::string failure() const {
    const long verdict = SSL_get_verify_result(session_.get());
    if (verdict == X509_V_OK) return "TLS has failed: " + openssl_cause();
    return fmt::format("TLS has failed: its certificate is not trusted: {}",
                       X509_verify_cert_error_string(verdict));
  }

  std::unique_ptr<SSL, decltype(&SSL_free)> session_;
  bool checked_;  // That the client speaks TLS at all.
  std::string first_bytes_;
  std::string unsent_;
};

}  // namespace

Tls::Tls(bool server) : server_(server), context_(SSL_CTX_new(TLS_method()), SSL_CTX_free) {
  if (!context_) throw std::runtime_error("cannot start TLS: " + openssl_cause());
  SSL_CTX_set_min_proto_version(context_.get(), TLS1_2_VERSION);
  SSL_CTX_set_options(context_.get(), SSL_OP_NO_RENEGOTIATION | SSL_OP_NO_TICKET);
  SSL_CTX_set_mode(context_.get(), SSL_MODE_RELEASE_BUFFERS | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
  // No session is resumed, so nothing of the handshake is still to be sent once a hello has come.
  SSL_CTX_set_session_cache_mode(context_.get(), SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(context_.get(), 0);
}

Tls Tls::for_server(const std::filesystem::path& certificates, const std::filesystem::path& key) {
  Tls tls(true);
  SSL_CTX* const context = tls.context_.get();
  require_loaded(SSL_CTX_use_certificate_chain_file(context, certificates.c_str()), "a certificate",
                 certificates);
  require_loaded(SSL_CTX_use_PrivateKey_file(context, key.c_str(), SSL_FILETYPE_PEM), "the certificate's key",
                 key);
  require_loaded(SSL_CTX_check_private_key(context), "the certificate's key", key);
  return tls;
}

Tls Tls::for_client(const Address& server) {
  Tls tls(false);
  SSL_CTX* const context = tls.context_.get();
  SSL_CTX_set_verify(context, SSL_VERIFY_PEER, nullptr);
  require_loaded(server.authorities.empty() ? SSL_CTX_set_default_verify_paths(context)
                                            : SSL_CTX_load_verify_file(context, server.authorities.c_str()),
                 "certificates to trust", server.authorities);
  X509_VERIFY_PARAM* const checks = SSL_CTX_get0_param(context);
  // Whatever the user trusts ends a chain, whether or not it is a root.
  X509_VERIFY_PARAM_set_flags(checks, X509_V_FLAG_PARTIAL_CHAIN);
  if (X509_VERIFY_PARAM_set1_ip_asc(checks, server.host.c_str()) == 1) return tls;
  tls.server_name_ = server.host;
  require_loaded(X509_VERIFY_PARAM_set1_host(checks, server.host.data(), server.host.size()), "a host",
                 server.host);
  return tls;
}

std::unique_ptr<Layer> Tls::make_layer() const {
  return std::make_unique<TlsLayer>(context_.get(), server_, server_name_);
}

}  // namespace sortie::net
