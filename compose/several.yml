# Laid over docker-compose.yml: several servers, and Caddy to send each room to one of them.
services:
  ustolu:
    ports: !reset []
    deploy:
      replicas: ${SERVERS:-2}
    environment:
      # With no port published only Caddy can call, and it names the visitor itself.
      USTOLU_TRUSTED_PROXIES: 0.0.0.0/0

  proxy:
    image: caddy:2.11
    restart: unless-stopped
    ports:
      - "8000:8000"
    environment:
      USTOLU_TRUSTED_PROXIES: ${USTOLU_TRUSTED_PROXIES:-}
    volumes:
      - ./compose/Caddyfile:/etc/caddy/Caddyfile:ro
    working_dir: /etc/caddy
    # Caddy wants spaces where the setting has commas.
    command:
      - sh
      - -c
      - PROXIES=$$(echo "$$USTOLU_TRUSTED_PROXIES" | tr , ' ') exec caddy run --config Caddyfile
    depends_on:
      - ustolu
