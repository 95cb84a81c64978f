# From the project's root: docker build -f docker/Dockerfile -t sortie .
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
# The packages come first, so that a change of the sources does not fetch them again.
COPY scripts/packages.sh scripts/
RUN ["bash", "-c", "source scripts/packages.sh && need build wasm dist"]
COPY . .
RUN ./run dist

FROM ${BASE}
COPY --from=build /src/build/dist/*.deb /tmp/
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates /tmp/*.deb \
 && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
 && useradd --uid 1984 --no-create-home --home-dir /data sortie \
 && install -d -o sortie -g sortie /data
USER 1984
WORKDIR /data
VOLUME /data
# Docker kills a container ten seconds after SIGTERM.
ENV SORTIED_LISTEN=0.0.0.0:1984 SORTIED_DRAIN_TIMEOUT=5 SORTIED_LOG_FORMAT=json SORTIED_ADMIN_TOKEN_FILE=admin.token
EXPOSE 1984
HEALTHCHECK --interval=15s --timeout=5s CMD ["sortie", "match", "list", "--json"]
ENTRYPOINT ["sortied"]
