# UNTESTED: this has never been run.
# Start it with `POSTGRES_PASSWORD=... KEYWITNESS_PUBLIC_URL=https://... docker compose up`.
# The first start shows the admin key.
services:
  keywitness:
    build: .
    environment:
      DATABASE_URL: postgresql://keywitness@database/keywitness
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
      KEYWITNESS_PUBLIC_URL: ${KEYWITNESS_PUBLIC_URL:?Set the URL that browsers use, such as https://keywitness.example.edu}
    volumes:
      # The journal, which a restore needs.
      - journal:/data
    ports:
      # It speaks plain HTTP, so only a TLS proxy on this machine may reach it.
      - 127.0.0.1:4000:4000
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    # The server exits within 20 seconds of SIGTERM.
    stop_grace_period: 25s

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: keywitness
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username keywitness
      interval: 5s
    restart: unless-stopped

volumes:
  database:
  journal:
