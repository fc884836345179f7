# One process on SQLite, which is all that a club needs. (compose.yaml is another setup, with its own database.)
#   docker compose -f compose.one-club.yaml run --rm bot init
#   docker compose -f compose.one-club.yaml up -d --build
# The settings, tokens, database and daily backups are all in the volume.

services:
  bot:
    build: .
    restart: unless-stopped
    stop_grace_period: 30s
    environment:  # for the next steps that init prints
      FRIENDLESS_STARTED_AS: docker compose -f compose.one-club.yaml run --rm bot
      FRIENDLESS_RUN_WITH: docker compose -f compose.one-club.yaml up -d --build --force-recreate
    volumes:
      - data:/data
      - ./logo:/logo:ro  # for BGG's logo, if you have a token: tell init that it is /logo/NAME

volumes:
  data:
    name: friendless  # the same as in `docker run -v friendless:/data`
