#!/bin/sh
# Prints the path of a redis-server.
command -v redis-server || echo "$(dirname "$0")/../.redis/bin/redis-server"
