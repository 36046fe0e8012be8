import type { Plan } from "../../core/course/course.ts";
import type { Racer } from "../../core/racers/racer.ts";
import type { Wiki } from "../../core/wiki/wiki.ts";
import type { Settings } from "../settings.ts";
import { EXIT, print, tell } from "../terminal.ts";
import { withClients } from "./clients.ts";
import { drawEnd, drawPath, onSource } from "./draw.ts";
import type { RaceOptions } from "./race.ts";
import { chooseRacers, enterRacers, layTrack, plan, runCourse } from "./run.ts";

const RACES = 5;
const MUST_ARRIVE = 3;

/** Five races from Coffee to Napoleon. A racer passes if three arrive. */
export function check(settings: Settings, options: RaceOptions): Promise<number> {
  return withClients(settings, async ({ wiki, racers }) => {
    const choices = chooseRacers(racers, options.racer);
    const planned = await plan(wiki, "Coffee", "Napoleon");
    const field = await enterRacers(racers, choices, options.strategy);
    tell(`${planned.course.start} → ${planned.course.target}${onSource(wiki.source)}`);
    const codes: number[] = [];
    for (const racer of field) codes.push(await checkRacer(wiki, planned, racer));
    return Math.max(...codes);
  });
}

async function checkRacer(wiki: Wiki, planned: Plan, racer: Racer): Promise<number> {
  let arrivals = 0;
  for (let number = 1; number <= RACES; number++) {
    const run = await runCourse(layTrack(wiki, planned), racer);
    print(`Race ${number}: ${drawEnd(run)} · ${drawPath(run)}`);
    if (run.error) {
      tell(run.error.message);
      return EXIT.serviceFailed;
    }
    if (run.end === "arrived") arrivals++;
  }
  const passed = arrivals >= MUST_ARRIVE;
  const outcome = passed ? "passed" : `failed, since ${MUST_ARRIVE} must arrive`;
  print(`${arrivals}/${RACES} arrived: ${racer.name} ${outcome}.`);
  return passed ? EXIT.done : EXIT.notReached;
}
