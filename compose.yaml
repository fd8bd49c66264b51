services:
  deste:
    build:
      context: .
      dockerfile: Containerfile
    restart: unless-stopped
    ports:
      # Leave out 127.0.0.1 to open the room to your network without a proxy.
      - "127.0.0.1:8000:8000"
    environment:
      # A container cannot see the address at which people reach it.
      DESTE_PUBLIC_URL: ${DESTE_PUBLIC_URL:-http://localhost:8000}
      DESTE_TRUSTED_PROXY: ${DESTE_TRUSTED_PROXY:-}
      DESTE_BACKUPS: /data/backups
    volumes:
      - room:/data

volumes:
  room:
