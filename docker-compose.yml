# docker compose up --build               the bot, a worker and Redis; open the link that the bot prints
# docker compose up --scale worker=4      more workers
# docker compose run --rm --no-deps bot snapshot add wikipedia_en_top      see docs/snapshots.md
# Needs Compose 2.24 or newer.
name: wikirace

# The health check, GET /healthz, comes with the image.
x-wikirace: &wikirace
  build: .
  init: true
  restart: unless-stopped
  # A drain takes up to 10 s.
  stop_grace_period: 15s
  env_file:
    - path: .env
      required: false
  # These win over .env, which may have been written for running without Compose.
  environment:
    IN_COMPOSE: "true"
    DATA_DIR: /data
    REDIS_URL: redis://redis:6379
    HOST: 0.0.0.0
    PORT: "3001"
  # For a server on this machine, such as Ollama.
  extra_hosts:
    - host.docker.internal:host-gateway
  volumes:
    # SNAPSHOT_DIR is a folder of the host's, such as ./data/snapshots. Without it, this is a volume.
    - ${SNAPSHOT_DIR:-snapshots}:/data/snapshots
    # For the index of a file whose folder cannot be written to. One process makes it for all.
    - indexes:/data/indexes
  depends_on:
    redis:
      condition: service_healthy
    settings:
      condition: service_completed_successfully
  logging: &logging
    driver: local

services:
  # Stops `up` with the remedy, where a wrong setting would have the others restart for ever.
  settings:
    <<: *wikirace
    command: [check-container]
    restart: "no"
    depends_on: {}
    healthcheck:
      disable: true

  bot:
    <<: *wikirace
    command: [serve, --role, bot]
    ports:
      - 127.0.0.1:3001:3001

  worker:
    <<: *wikirace
    command: [serve, --role, worker]

  redis:
    image: redis:8-alpine
    command: redis-server --appendonly yes --appendfsync always --save "" --maxmemory-policy noeviction
    restart: unless-stopped
    volumes:
      - redis:/data
    healthcheck:
      # While it loads its data, Redis answers with an error and redis-cli still exits with 0.
      test: redis-cli ping | grep -q PONG
      interval: 2s
      timeout: 2s
      start_period: 5m
    logging: *logging

volumes:
  redis:
  snapshots:
  indexes:
