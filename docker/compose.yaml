# From the project's root: docker compose -f docker/compose.yaml up
name: sortie
services:
  sortied:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: sortie
    ports:
      - "127.0.0.1:1984:1984" # "1984:1984" lets other machines in.
    volumes:
      - data:/data
    environment:
      SORTIED_DRAIN_TIMEOUT: "60"
    stop_grace_period: 90s
    restart: unless-stopped
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
volumes:
  data:
