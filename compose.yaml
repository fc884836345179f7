# Two processes on PostgreSQL. See docs/sharding.md; one club needs only compose.one-club.yaml.
# Put DISCORD_TOKEN, POSTGRES_PASSWORD (letters and digits) and, if you have one, BGG_TOKEN in a file named .env.
# Any FRIENDLESS_ setting can go there too. For BGG's logo, put it in ./logo and set FRIENDLESS_BGG_LOGO=/logo/NAME.

x-bot: &bot
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    database:
      condition: service_healthy
  volumes:
    - ./logo:/logo:ro
  env_file: .env
  environment:
    DISCORD_TOKEN: ${DISCORD_TOKEN:?set it in .env}
    FRIENDLESS_DATABASE_URL: ${FRIENDLESS_DATABASE_URL:-postgresql://friendless:${POSTGRES_PASSWORD}@database/friendless}

services:
  shard-0:
    <<: *bot
    command: [run, --shards, "0", --shard-count, "2"]
  shard-1:
    <<: *bot
    command: [run, --shards, "1", --shard-count, "2"]
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: friendless
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, friendless]
      interval: 5s
      retries: 20

volumes:
  database:
