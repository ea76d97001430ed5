# Treehouse on PostgreSQL, with daily backups. Write .env, then: docker compose up -d --build
#
#   POSTGRES_PASSWORD=...                 letters and digits
#   SITE_URL=https://club.example.org     without these two lines, it is
#   COMPOSE_PROFILES=https                at http://localhost:8000/ only
#
# docs/hosting.md explains the other variables. An empty one counts as unset.
services:
  treehouse:
    build: .
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["data:/data"]
    environment:
      DATABASE_URL: postgres://treehouse:${POSTGRES_PASSWORD:?set it in .env}@postgres/treehouse
      SITE_URL: ${SITE_URL:-}
      SECRET_KEY: ${SECRET_KEY:-}
      EMAIL_URL: ${EMAIL_URL:-}
      EMAIL_FROM: ${EMAIL_FROM:-}
      # Docker's networks. Only this machine and its containers can reach the port.
      TREEHOUSE_TRUSTED_PROXIES: ${TREEHOUSE_TRUSTED_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
      TREEHOUSE_ACCESS: ${TREEHOUSE_ACCESS:-}
      TREEHOUSE_BACKUPS_KEPT: ${TREEHOUSE_BACKUPS_KEPT:-7}
      TREEHOUSE_WORKERS: ${TREEHOUSE_WORKERS:-}
      TREEHOUSE_NOTIFY_DELAY: ${TREEHOUSE_NOTIFY_DELAY:-}
      TREEHOUSE_RATE_LIMITS: ${TREEHOUSE_RATE_LIMITS:-}
      TREEHOUSE_DEBUG: ${TREEHOUSE_DEBUG:-}
    depends_on:
      postgres: { condition: service_healthy }

  caddy:
    image: caddy:2
    profiles: [https]
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["./deploy/treehouse.caddy:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    environment:
      SITE_URL: ${SITE_URL:-http://localhost}
      TREEHOUSE_UPSTREAM: treehouse:8000

  postgres:
    image: postgres:17
    restart: unless-stopped
    volumes: ["postgres:/var/lib/postgresql/data"]
    environment:
      POSTGRES_USER: treehouse
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U treehouse
      interval: 2s
      retries: 30

volumes:
  certificates:
  data:
  postgres:
