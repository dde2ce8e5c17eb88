# UNTESTED: these containers have not been run.
#   export FREECELL_SECRET_KEY=… POSTGRES_PASSWORD=…    # each from `openssl rand -hex 32`; keep them
#   docker compose -f deploy/compose.yaml up -d
# The proxy in nginx.conf runs on the host, in front of ports 8000 and 18000.
name: freecell

x-site: &site
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: site.env
  environment:
    DATABASE_URL: postgres://freecell:${POSTGRES_PASSWORD:?}@database/freecell
    REDIS_URL: redis://redis/0
    FREECELL_SECRET_KEY: ${FREECELL_SECRET_KEY:?}
  depends_on:
    database:
      condition: service_healthy
    redis:
      condition: service_started
  init: true
  restart: unless-stopped

services:
  web:
    <<: *site
    command: serve --host 0.0.0.0 --only web,live
    ports: ["127.0.0.1:8000:8000", "127.0.0.1:18000:18000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 60s

  # This one may be scaled.
  workers:
    <<: *site
    command: serve --only worker,hints

  clock:
    <<: *site
    command: serve --only beat,solver

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: freecell
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U freecell
      interval: 5s
    restart: unless-stopped

  # Nothing in Redis needs keeping: the database remembers all work that is owed.
  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped

volumes:
  database:
