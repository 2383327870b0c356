# Any image with Go on its PATH will do. It needs no shell: every RUN is in exec form.
ARG GO_IMAGE=golang:1.26

FROM ${GO_IMAGE} AS build
ENV CGO_ENABLED=0
WORKDIR /src
COPY go.mod go.sum ./
RUN ["go", "mod", "download"]
COPY . .
# What `arcade version` says.
ARG VERSION=""
ARG COMMIT=""
ENV GOFLAGS="'-ldflags=-s -w -X example.com/arcade/arcade.version=${VERSION} -X example.com/arcade/arcade.commit=${COMMIT}'"
RUN ["go", "build", "-trimpath", "-o", "/out/usr/bin/arcade", "./cmd/arcade"]
RUN ["go", "run", "-trimpath", "./cmd/arcade-notices", "/out/usr/bin/arcade", "/out/usr/share/doc/arcade/NOTICES.txt"]
# This makes the empty directory that the volume takes its owner from.
WORKDIR /volume/data

FROM scratch
COPY --from=build /out/ /
COPY --from=build --chown=65532:65532 /volume/ /
USER 65532:65532
ENV PATH=/usr/bin ARCADE_DATA_DIR=/data
WORKDIR /data
VOLUME /data
EXPOSE 2222
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["arcade", "health"]
ENTRYPOINT ["arcade"]
CMD ["serve"]
