import type { Work } from "../../core/games/game-type.ts";
import { workFor } from "../../core/games/index.ts";
import type { Source } from "../../core/wiki/wiki.ts";
import { NotSetUp } from "../games/failures.ts";
import { jobsOf } from "../games/index.ts";
import { act, loadGame } from "../games/referee.ts";
import { settle } from "../games/settle.ts";
import { taskId } from "../queues.ts";
import type { Runtime } from "../runtime.ts";
import { sourceId } from "./fitness.ts";

export async function perform(rt: Runtime, work: Work): Promise<void> {
  const game = await loadGame(rt, work.game);
  const id = taskId(work);
  // Jobs run at least once, so the log says whether this one is still wanted.
  if (!game || !workFor(game).some((wanted) => taskId(wanted) === id)) return;
  if (work.do === "settle") return settle(rt, game);
  const jobs = jobsOf(game).work;
  if (!jobs) throw new Error(`A ${game.type} has no jobs.`);
  const { source, lang } = rt.wikis(jobs.lang(game));
  if (sourceId(source) === sourceId(game.source)) return jobs.run(rt, game, work);
  throw new NotSetUp(`This worker does not read ${game.source.name}.`, () =>
    lang === jobs.lang(game) && canGoOn(game.source, source)
      ? jobs.run(rt, game, work)
      : act(rt, game, { do: "void", cause: { code: "wiki-changed" } }),
  );
}

/** A wiki may move to another address, onto a disk or off it, or to a newer snapshot. */
function canGoOn(was: Source, now: Source): boolean {
  const isRealWiki = ({ snapshot, articleBase }: Source): boolean =>
    Boolean(snapshot ?? articleBase);
  return isRealWiki(was) ? isRealWiki(now) : !isRealWiki(now) && was.kind === now.kind;
}
