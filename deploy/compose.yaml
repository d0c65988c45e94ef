# Copy example.env to .env and fill it in. Then, in this folder: docker compose up --build --detach
name: jyotisha

x-app: &app
  image: jyotisha
  pull_policy: never
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://jyotisha:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/jyotisha
    REDIS_URL: redis://redis/0
    EMAIL_URL: ${EMAIL_URL:?Set EMAIL_URL in .env, since signing up needs mail}
    JYOTISHA_ALLOWED_HOSTS: ${JYOTISHA_DOMAIN:?Set JYOTISHA_DOMAIN in .env}
    JYOTISHA_PROXY_COUNT: 1
  volumes: [app:/data]
  depends_on:
    prepare: {condition: service_completed_successfully}

x-web: &web
  <<: *app
  command: [jyotisha, web, --host, 0.0.0.0]
  ulimits: {nofile: 65536}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 10s
    start_period: 60s

services:
  prepare:
    <<: *app
    build: {context: .., dockerfile: deploy/Dockerfile}
    pull_policy: build
    command: [jyotisha, prepare]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}

  web-1: *web
  web-2: *web

  celery:
    <<: *app
    command: >-
      celery --app=jyotisha.celery --quiet worker --pool=threads
      --without-gossip --without-mingle --without-heartbeat --queues=celery --concurrency=16

  scoring:
    <<: *app
    command: >-
      celery --app=jyotisha.celery --quiet worker --pool=threads
      --without-gossip --without-mingle --without-heartbeat --queues=scoring --concurrency=2

  continuation:
    <<: *app
    command: [jyotisha, continuation_worker]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: jyotisha
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      # By TCP, since the server that initialises a new volume answers on the socket and then stops.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=jyotisha]
      interval: 5s
      retries: 12

  # Holds nothing that the database cannot make good, so it keeps nothing on disk.
  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      JYOTISHA_DOMAIN: ${JYOTISHA_DOMAIN}
      JYOTISHA_UPSTREAMS: web-1:8000 web-2:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - proxy:/data
    depends_on: [web-1, web-2]

volumes:
  app:
  postgres:
  proxy:
