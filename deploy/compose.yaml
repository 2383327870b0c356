# docker compose -f deploy/compose.yaml up --detach --build
name: arcade
services:
  arcade:
    build: ..
    image: arcade
    container_name: arcade
    restart: unless-stopped
    ports:
      - "${ARCADE_PORT:-2222}:2222"
      - "${ARCADE_WEB_PORT:-8080}:8080"
    environment:
      # What players type. The container knows neither your host name nor the outer port.
      ARCADE_PUBLIC_ADDRESS: "${ARCADE_HOST:-localhost}:${ARCADE_PORT:-2222}"
      ARCADE_HTTP: ":8080"
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 65536
    # Time to save every run that is in play.
    stop_grace_period: 30s
    logging:
      driver: local
networks:
  default:
    # Without it, all IPv6 players arrive from the one address of Docker's proxy, and share its limits.
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd61:7263:6164::/64
volumes:
  data:
