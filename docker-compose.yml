# A school's server. It needs INKCOACH_HOST and INKCOACH_DB_PASSWORD in .env: see docs/running.md.
name: inkcoach

x-inkcoach: &inkcoach
  build: .
  restart: unless-stopped
  init: true
  environment:
    INKCOACH_DATABASE_URL: postgresql://inkcoach@database/inkcoach
    PGPASSWORD: ${INKCOACH_DB_PASSWORD:?set INKCOACH_DB_PASSWORD in .env}
    INKCOACH_REDIS_URL: redis://redis:6379/0
    INKCOACH_PUBLIC_URL: https://${INKCOACH_HOST:?set INKCOACH_HOST in .env}
    INKCOACH_PROXIES: 172.29.87.2
    INKCOACH_METRICS_TOKEN: ${INKCOACH_METRICS_TOKEN:-}
  volumes: [data:/data]
  depends_on:
    database: { condition: service_healthy }
    redis: { condition: service_healthy }

x-web: &web
  <<: *inkcoach
  command: [web, --host, 0.0.0.0, --port, "8000"]
  healthcheck:
    test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"]
    interval: 10s
    start_period: 3m  # the first start compiles the grader

services:
  web1: *web
  web2: *web

  worker:
    <<: *inkcoach
    command: [worker]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen(r.Request('http://web1:8000/healthz', headers={'Host': 'localhost'}))"]
      interval: 10s
      start_period: 3m

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      INKCOACH_HOST: ${INKCOACH_HOST:?set INKCOACH_HOST in .env}
      INKCOACH_TLS: ${INKCOACH_TLS:-}
      INKCOACH_UPSTREAMS: web1:8000 web2:8000
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default: { ipv4_address: 172.29.87.2 }
    depends_on: [web1, web2]
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 10s

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: inkcoach
      POSTGRES_PASSWORD: ${INKCOACH_DB_PASSWORD:?set INKCOACH_DB_PASSWORD in .env}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, inkcoach]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]  # it holds nothing that must last
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  default:
    ipam:
      config:
        - { subnet: 172.29.87.0/24, ip_range: 172.29.87.128/25 }  # no other container can take the proxy's address

volumes:
  data:
  database:
  certificates:
