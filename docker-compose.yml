services:
  ustolu:
    build: .
    restart: unless-stopped
    ports:
      - "8000:8000"
    environment:
      USTOLU_DATABASE_URL: ${USTOLU_DATABASE_URL:-postgresql://ustolu@database/ustolu}
      # Apart from the address, where an @ or a % would mean something else.
      PGPASSWORD: ${POSTGRES_PASSWORD:-ustolu}
      USTOLU_PUBLIC_URL: ${USTOLU_PUBLIC_URL:-}
      USTOLU_TRUSTED_PROXIES: ${USTOLU_TRUSTED_PROXIES:-}
      USTOLU_BOT_DELAY: ${USTOLU_BOT_DELAY:-}
      USTOLU_RATE_LIMITS: ${USTOLU_RATE_LIMITS:-}
      USTOLU_CLOUDFLARED: ${USTOLU_CLOUDFLARED:-}
      USTOLU_DAILY_BACKUPS: ${USTOLU_DAILY_BACKUPS:-}
      USTOLU_BACKUP_FOLDER: ${USTOLU_BACKUP_FOLDER:-/backups}
    volumes:
      # Apart from the database's volume, so that they outlive it.
      - backups:/backups
    stop_grace_period: 15s
    depends_on:
      database:
        condition: service_healthy

  # It publishes no port, so only U stolu can reach it.
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: ustolu
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-ustolu}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=ustolu"]
      interval: 3s
      retries: 20

volumes:
  backups:
  database:
