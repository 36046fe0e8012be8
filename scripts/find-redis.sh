#!/bin/sh
# Prints the path of a redis-server, and gets one if the machine has none. Starts no service.
set -eu
command -v redis-server && exit

home="$(CDPATH='' cd "$(dirname "$0")/.." && pwd)/.redis"
if [ ! -x "$home/bin/redis-server" ] && [ ! -w "${home%/*}" ]; then
  home="${XDG_CACHE_HOME:-$HOME/.cache}/wikirace/redis"
fi
redis="$home/bin/redis-server"

# Each way fills the folder $new, and leaves a way to run Redis at $new/bin/redis-server.
by_micromamba() { micromamba create -qy -p "$new" --override-channels -c conda-forge redis-server; }
by_mamba() { mamba create -qy -p "$new" --override-channels -c conda-forge redis-server; }
by_conda() { conda create -qy -p "$new" --override-channels -c conda-forge redis-server; }

by_brew() {
  brew install redis && mkdir -p "$new/bin" &&
    ln -s "$(brew --prefix redis)/bin/redis-server" "$new/bin/redis-server"
}

# With lists and a cache of its own, apt needs no root, and fetches the missing libraries too.
by_apt() {
  set -- -qq -o "Dir::State::Lists=$new/apt/lists" -o "Dir::Cache=$new/apt" -o Debug::NoLocking=1 \
    -o "APT::Sandbox::User=$(id -un)"
  mkdir -p "$new/bin" "$new/apt/lists/partial" "$new/apt/archives/partial" &&
    apt-get "$@" update &&
    apt-get "$@" install --download-only --reinstall --no-install-recommends redis-server redis-tools &&
    find "$new/apt/archives" -name '*.deb' -exec dpkg-deb -x {} "$new" \; &&
    rm -r "$new/apt" && cat >"$new/bin/redis-server" <<'RUN' && chmod +x "$new/bin/redis-server"
#!/bin/sh
root="$(dirname "$(readlink -f "$0")")/.."
for lib in "$root"/lib/*-linux-* "$root"/usr/lib/*-linux-*; do
  export LD_LIBRARY_PATH="$lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
exec "$root/usr/bin/redis-server" "$@"
RUN
}

get_redis() {
  mkdir -p "$home/bin"
  # Callers take turns where there is flock. Elsewhere each fills a folder, and the last link wins.
  if command -v flock >/dev/null; then exec 9>"$home/lock" && flock 9; fi
  for tool in micromamba mamba conda apt brew; do
    if [ -x "$redis" ]; then return; fi
    command -v "$tool" >/dev/null || continue
    echo "No redis-server on PATH. Getting one with $tool, for $home."
    name="$tool-$(date +%s)-$$"
    new="$home/$name"
    if "by_$tool" && "$new/bin/redis-server" --version; then
      ln -sf "../$name/bin/redis-server" "$redis"
    else
      rm -rf "$new"
    fi
  done
}

[ -x "$redis" ] || get_redis >&2 </dev/null
if [ ! -x "$redis" ]; then
  echo "Could not get a redis-server with micromamba, mamba, conda, apt or brew." >&2
  exit 1
fi
echo "$redis"
