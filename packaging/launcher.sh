#!/bin/sh
# Each program of the tarball is a copy of this. The C library is bundled too, so the program is started through
# that library's loader.
self=$(readlink -f "$0")
root=${self%/*/*}

# The bundled OpenSSL looks for authorities where Debian has them.
if [ ! -d /usr/lib/ssl/certs ] && [ -z "${SSL_CERT_FILE:-}${SSL_CERT_DIR:-}" ]; then
  export SSL_CERT_DIR=/etc/ssl/certs:/etc/pki/tls/certs
  for bundle in /etc/ssl/certs/ca-certificates.crt /etc/pki/tls/certs/ca-bundle.crt /etc/ssl/ca-bundle.pem /etc/ssl/cert.pem; do
    [ -r "$bundle" ] && export SSL_CERT_FILE="$bundle" && break
  done
fi

exec "$root"/lib/ld-* --library-path "$root/lib" "$root/libexec/${self##*/}" "$@"
