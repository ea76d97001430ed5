# Treehouse on PostgreSQL, at http://localhost:8000/. Put POSTGRES_PASSWORD (letters and digits)
# and any of the variables below in .env, then: docker compose up -d
# docs/hosting.md explains them. An empty one counts as unset.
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
      TREEHOUSE_TRUSTED_PROXIES: ${TREEHOUSE_TRUSTED_PROXIES:-}
      TREEHOUSE_ACCESS: ${TREEHOUSE_ACCESS:-}
      TREEHOUSE_BACKUPS_KEPT: ${TREEHOUSE_BACKUPS_KEPT:-}
      TREEHOUSE_WORKERS: ${TREEHOUSE_WORKERS:-}
      TREEHOUSE_NOTIFY_DELAY: ${TREEHOUSE_NOTIFY_DELAY:-}
      TREEHOUSE_RATE_LIMITS: ${TREEHOUSE_RATE_LIMITS:-}
      TREEHOUSE_DEBUG: ${TREEHOUSE_DEBUG:-}
    depends_on:
      postgres: { condition: service_healthy }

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
  data:
  postgres:
