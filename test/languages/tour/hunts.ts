import { believing } from "../../hunt/believing.ts";
import { page, redirect, startSite, status } from "../../stand-ins/site.ts";
import type { Leg } from "./visit.ts";

export const hunts: Leg = async ({ world, ann, type }) => {
  await type(ann, "ask", { question: "Coffee Brazil?", rival: "scout" });
  await type(ann, "ask", { question: "9999?", site: "Tea", rival: "scout" });
  world.models.scorer = believing({ links: { Coffee: 0.6 } });
  await type(ann, "ask", { question: "Coffee?", site: "Tea" });
  world.models.scorer = believing({ links: { Coffee: 0.6 }, passages: { Brazil: 0.97 } });
  await type(ann, "ask", { question: "Coffee?", site: "Tea" });
};

/** Each path stops a hunt in its own way. */
const OBSTACLES = {
  "/1": status(403),
  "/2": status(404),
  "/3": status(200, { "content-type": "image/png" }, "9999"),
  "/4": redirect("/4"),
  "/5": page("", '<script src="/9"></script>'),
  "/6": page("Coffee", "Coffee"),
};

export const otherSites: Leg = async ({ ann, type }) => {
  const site = await startSite({ ...OBSTACLES, "/robots.txt": "User-agent: *\nDisallow: /6" });
  try {
    await type(ann, "settings", { sites: "on" });
    for (const path of Object.keys(OBSTACLES)) {
      const address = `http://example.org:${site.port}${path}`;
      await type(ann, "ask", { question: "Coffee?", site: address, rival: "scout" });
    }
  } finally {
    await site.close();
  }
};
