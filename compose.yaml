# Two nodes, Redis and nginx, as in docs/deployment.md. `docker compose up -d --build` serves them on port 8000.

x-node: &node
  build: .
  restart: unless-stopped
  depends_on: [redis]
  # The later file wins. `environment` would win over both, so there is none.
  env_file: [deploy/node.env, {path: spoons.env, required: false}]

services:
  # nginx looks a name up only when it starts, and a rebuilt container could get another address.
  node1:
    <<: *node
    networks: {default: {ipv4_address: 10.213.0.11}}
  node2:
    <<: *node
    networks: {default: {ipv4_address: 10.213.0.12}}

  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --appendonly yes --appendfsync always --maxmemory 2gb --maxmemory-policy noeviction
    volumes: [redis-data:/data]

  nginx:
    image: nginx:stable
    restart: unless-stopped
    depends_on: [node1, node2]
    ports: ["8000:80"]
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./deploy/spoons.conf:/etc/nginx/spoons.conf:ro

networks:
  default:
    ipam:
      config: [{subnet: 10.213.0.0/24, ip_range: 10.213.0.128/25}]

volumes:
  redis-data:
