import type { Wiki } from "../../core/wiki/wiki.ts";
import type { Settings } from "../settings.ts";
import { tell } from "../terminal.ts";
import type { ConnectedRacers } from "../wiring/racers.ts";

interface Clients {
  /** The configured wiki, in `WIKI_LANG`. */
  readonly wiki: Wiki;
  readonly racers: ConnectedRacers;
}

/** Opens the wiki and the racers for one command. With `REDIS_URL`, the bot's cache is shared. */
export async function withClients<T>(
  settings: Settings,
  use: (clients: Clients) => Promise<T>,
): Promise<T> {
  // Loaded here, so that printing help or an error does not wait for the clients.
  const [{ openWikis }, { createRacers }] = await Promise.all([
    import("../wiring/wikis.ts"),
    import("../wiring/racers.ts"),
  ]);
  const { connect, LONG_TIMEOUT_MS } = await import("../../jobs/redis/connection.ts");
  const redis = settings.REDIS_URL ? await connect(settings.REDIS_URL, LONG_TIMEOUT_MS) : undefined;
  try {
    const { wikis, faults, close } = await openWikis(settings, redis && { redis });
    try {
      return await use({
        wiki: wikis(settings.WIKI_LANG),
        racers: createRacers(settings, { commandLine: true }),
      });
    } finally {
      for (const fault of faults()) tell(fault);
      await close();
    }
  } finally {
    redis?.disconnect();
  }
}
