import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError, type Settings } from "./settings.ts";

const LOOPBACK = /^https?:\/\/(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])(?=[:/]|$)/i;

/**
 * The settings as a container of docker-compose.yml must read them. A path of the host's stands
 * for the file of that name in the mounted folder, so one `.env` serves with and without Compose.
 */
export function inContainer(settings: Settings): Settings {
  const mounted = (path: string): string => {
    const inMount = join(settings.DATA_DIR, "snapshots", basename(path));
    return !existsSync(path) && existsSync(inMount) ? inMount : path;
  };
  return {
    ...settings,
    WIKI_SNAPSHOT: settings.WIKI_SNAPSHOT.map(mounted),
    WIKI_PACK: settings.WIKI_PACK && mounted(settings.WIKI_PACK),
  };
}

/** Compose runs this once before the bot, which it would restart for ever on such a mistake. */
export function checkContainer(settings: Settings): void {
  const files = settings.WIKI_PACK ? [settings.WIKI_PACK] : settings.WIKI_SNAPSHOT;
  const absent = files.filter((path) => !existsSync(path)).map(whereToPut);
  const unreachable = Object.entries(settings)
    .filter(([name, url]) => /(?<!PUBLIC)_URL$/.test(name) && LOOPBACK.test(String(url)))
    .map(
      ([name]) =>
        `${name} points to the container itself. For a server on this machine, write host.docker.internal as its host, and have it listen on more than 127.0.0.1.`,
    );
  const faults = [...absent, ...unreachable];
  if (faults.length > 0) throw new InputError(faults.join("\n"));

  function whereToPut(path: string): string {
    const folder = dirname(path);
    if (folder === join(settings.DATA_DIR, "snapshots")) {
      return `There is no ${path}. Set SNAPSHOT_DIR in .env to the folder that holds it, or get a snapshot: docker compose run --rm --no-deps bot snapshot add wikipedia_en_top`;
    }
    // Compose takes a bare name for a volume's.
    const mount = /^[/.~]/.test(folder) ? folder : `./${folder}`;
    return `${path} is not in the container. To mount its folder, add this to .env: SNAPSHOT_DIR='${mount}'`;
  }
}
