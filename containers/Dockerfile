# Build with `containers/build docker` or `containers/build podman`.
ARG BASE_IMAGE=debian:bookworm-slim

FROM ${BASE_IMAGE} AS dependencies
COPY containers/install containers/requirements.txt containers/rnafate_caches.py /usr/src/rnafate/containers/
RUN sh /usr/src/rnafate/containers/install dependencies

FROM dependencies
COPY LICENSE README.md pyproject.toml /usr/src/rnafate/
COPY tools /usr/src/rnafate/tools
RUN sh /usr/src/rnafate/containers/install rnafate && rm -r /usr/src/rnafate
LABEL org.opencontainers.image.title="rnafate" \
      org.opencontainers.image.description="Which introns are real, where each RNA goes in the cell, and why" \
      org.opencontainers.image.licenses="MIT"
CMD ["rnafate"]
