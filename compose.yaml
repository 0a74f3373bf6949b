# Formwright behind TLS, on PostgreSQL and Redis. docs/deploying.md says what goes in .env.
name: formwright

x-formwright: &formwright
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    FORMWRIGHT_BASE_URL: https://${DOMAIN:?Set DOMAIN in .env}
    FORMWRIGHT_SECRET_KEY: ${FORMWRIGHT_SECRET_KEY:?Set FORMWRIGHT_SECRET_KEY in .env}
    DATABASE_URL: postgres://formwright:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/formwright
    REDIS_URL: redis://redis:6379/0
  volumes:
    - model:/data/model  # the built-in model, which the web server and the worker must both see
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  web:
    <<: *formwright
    command: formwright web --host 0.0.0.0

  worker:
    <<: *formwright
    command: formwright worker
    healthcheck: {disable: true}

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: formwright
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username formwright
      interval: 2s
      retries: 30

  # It only wakes workers, so it needs no disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAM: web:8000
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  model:
  postgres:
  certificates:
