# See docs/hosting.md. scripts/drill reads its commands, variables and health checks from this file.
name: fleet-voyage

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes:
    - data:/data
    - backups:/backups
  environment:
    DATABASE_URL: postgresql://voyage:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/voyage
    REDIS_URL: redis://default:${REDIS_PASSWORD:?set it in .env}@redis:6379/0
    SITE_URL: ${SITE_URL:-}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    WEBHOOK_PRIVATE_HOSTS: ${WEBHOOK_PRIVATE_HOSTS:-}
    REQUESTS_PER_MINUTE: ${REQUESTS_PER_MINUTE:-}
    LOG_LEVEL: ${LOG_LEVEL:-}
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}
  logging: &logging
    driver: local

x-checks: &checks
  interval: 10s
  timeout: 15s
  retries: 3
  start_period: 60s

x-pulse: &pulse
  <<: *checks
  test: [CMD, sh, -c, "find pulse -mmin -2 | grep -q ."]

services:
  migrate:
    <<: *site
    command: [fleet-voyage, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *site
    command: [fleet-voyage, serve, --host, 0.0.0.0]
    # The site believes the proxy's headers, so only this machine may reach it.
    ports: ["127.0.0.1:${PORT:-8000}:8000"]
    healthcheck:
      <<: *checks
      test:
        - CMD
        - python
        - -c
        - import http.client as h; c = h.HTTPConnection('127.0.0.1:8000'); c.request('GET', '/healthz'); exit(c.getresponse().status != 200)

  worker:
    <<: *site
    command: [fleet-voyage, worker, --no-beat, --pulse, pulse]
    deploy:
      replicas: 2
    healthcheck: *pulse

  beat:
    <<: *site
    command: [fleet-voyage, beat, --pulse, pulse]
    healthcheck: *pulse

  postgres:
    image: postgres:15-bookworm
    command: [postgres]
    restart: unless-stopped
    stop_grace_period: 60s
    shm_size: 128mb
    environment:
      POSTGRES_USER: voyage
      POSTGRES_DB: voyage
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    logging: *logging
    healthcheck:
      <<: *checks
      # Over TCP, since the server that sets up a new volume listens on its socket alone.
      test: [CMD, pg_isready, --quiet, --host, 127.0.0.1, --username, voyage]

  redis:
    image: redis:7-bookworm
    # Jobs are rows in PostgreSQL, so Redis keeps nothing.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    restart: unless-stopped
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    logging: *logging
    healthcheck:
      <<: *checks
      test: [CMD, sh, -c, "redis-cli -p 6379 ping | grep -q PONG"]

volumes:
  data:
  backups:
  postgres:
