# From the repository root: docker build -f examples/docker/Dockerfile -t sysplex-exporter .
FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --profile dist --locked -p sysplex-exporter

# Add what your sources need: openssh-client for ssh commands, or unixodbc and IBM's driver for Db2.
FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10390 --home-dir /state --shell /usr/sbin/nologin sysplex-exporter \
    && install -d -o sysplex-exporter -m 700 /state
COPY --from=build /src/target/dist/sysplex-exporter /usr/local/bin/
USER 10390
# Refused passwords are recorded here. Keep the volume, or each new container tries a wrong password again.
ENV XDG_STATE_HOME=/state
VOLUME /state
EXPOSE 10390
ENTRYPOINT ["sysplex-exporter"]
CMD ["--web.listen-address=:10390", "--config.file=/etc/sysplex-exporter/config.yml"]
