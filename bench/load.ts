// What one worker can carry: a thousand watched races at once, with the stand-ins' limits lifted.
// Then a tenth as many on big pages, until the last card is posted.
// Usage: npm run bench -- load [discord|slack] [RACES], where RACES is a multiple of 200

import { chosen, sizeAsked, target } from "./support/figures.ts";
import { measureLoad } from "./support/watched-races.ts";

const races = sizeAsked(1000);
const [hops, cards] = [[], []];
for (const platform of chosen("discord", "slack")) {
  hops.push(await measureLoad(platform, { races, links: 100 }));
  cards.push(await measureLoad(platform, { races: races / 10, links: 700, toLastCard: true }));
}
console.table(hops);
console.table(cards);
target(
  "400 hops a second from one worker, in 400 MB",
  hops.every((row) => row["hops/s"] >= 400 && row["worker MB"] <= 400),
);
