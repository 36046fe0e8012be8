import robotsModule from "robots-parser";
import { Unreadable } from "../reading/unreadable.ts";
import { type Client, download } from "./download.ts";

/** The name that a robots.txt can single us out by. */
const ROBOT_NAME = "wikirace";

/** The least that RFC 9309 lets a crawler read. What follows it is ignored. */
const MAX_ROBOTS_BYTES = 512_000;

// The package's types declare a default export, but the CommonJS module is the function itself.
const parseRobots = robotsModule as unknown as typeof robotsModule.default;

export interface Robots {
  /** An address on another origin is for that origin's file to judge, so it passes here. */
  allows(url: string): boolean;
  readonly sitemaps: readonly string[];
}

/** An origin's rules, as RFC 9309 reads them. Where they cannot be had, nothing may be read. */
export async function fetchRobots(client: Client, origin: string): Promise<Robots> {
  const url = `${origin}/robots.txt`;
  const rules = parseRobots(url, await robotsText(client, url));
  return {
    allows: (address) => rules.isAllowed(address, ROBOT_NAME) !== false,
    sitemaps: rules.getSitemaps(),
  };
}

async function robotsText(client: Client, url: string): Promise<string> {
  try {
    const { status, body, cut } = await download(client, url, { maxBytes: MAX_ROBOTS_BYTES });
    if (status >= 500) {
      throw new Unreadable("robots", { httpStatus: status });
    }
    // Half a rule could allow more than the whole one does.
    return new TextDecoder().decode(cut ? body.subarray(0, body.lastIndexOf("\n") + 1) : body);
  } catch (error) {
    if (error instanceof Unreadable && error.obstacle === "too-many-redirects") return "";
    throw error;
  }
}
