import { dateAt } from "../../../core/calendar.ts";
import { type Button, buttons, card, heading, note, text } from "../../../core/cards/card.ts";
import { writeClick } from "../../../core/cards/click.ts";
import { INDENT } from "../../../core/cards/pieces.ts";
import { spaceOf } from "../../../core/place.ts";
import type { AdminAction } from "../../../core/standings/moderation.ts";
import { HISTORY_WORDS, STANDINGS_WORDS } from "../../../core/standings/words.ts";
import type { Text } from "../../../core/words/text.ts";
import { loadGame } from "../../../jobs/games/referee.ts";
import type { Runtime } from "../../../jobs/runtime.ts";
import type { Caller, Reply } from "../../command.ts";
import { nameOfPlayer } from "./actions.ts";
import { gameTitle } from "./void.ts";
import { ADMIN_LOG_WORDS as WORDS } from "./words.ts";

/** Few enough for Discord's 4,000 characters, with every name at its longest. */
const ACTIONS_A_PAGE = 8;

/** One page of what admins have done, latest first. One past the end gives the last. */
export async function showLog(rt: Runtime, { place }: Caller, wanted: number): Promise<Reply> {
  const space = spaceOf(place);
  const [actions, { timeZone }] = await Promise.all([
    rt.moderation.actions(space),
    rt.spaces.settings(space),
  ]);
  const pages = Math.ceil(actions.length / ACTIONS_A_PAGE);
  const page = Math.max(0, Math.min(Math.floor(wanted), pages - 1));
  const shown = actions.reverse().slice(page * ACTIONS_A_PAGE, (page + 1) * ACTIONS_A_PAGE);
  const entries = await Promise.all(
    shown.map(async (action) => {
      const { at } = action;
      const date: Text = { text: dateAt(at, timeZone), time: { at, as: "date" } };
      return text(await actionText(rt, space, action), [INDENT, date]);
    }),
  );
  const turn = (label: Text, to: number): Button | false =>
    to >= 0 &&
    to < pages && {
      label,
      click: writeClick({ do: "admin", deed: "log", on: `${to}`, whose: undefined }),
    };
  return {
    card: card(
      WORDS.title,
      heading(WORDS.title),
      ...entries,
      pages === 0 && text(WORDS.empty),
      buttons(turn(HISTORY_WORDS.newer, page - 1), turn(HISTORY_WORDS.older, page + 1)),
      pages > 1 && note(STANDINGS_WORDS.page({ page: page + 1, pages })),
    ),
  };
}

async function actionText(rt: Runtime, space: string, action: AdminAction): Promise<Text> {
  const admin = await nameOfPlayer(rt, space, action.by);
  if (action.do === "export") {
    const { table } = action;
    const isAllTime = table === "all";
    return WORDS.exportedTable({
      admin,
      table: isAllTime ? STANDINGS_WORDS.period({ period: table }) : table,
    });
  }
  const name = await nameOfPlayer(rt, space, action.player);
  if (!("game" in action)) {
    return (action.do === "bar" ? WORDS.barred : WORDS.unbarred)({ admin, name });
  }
  const log = await loadGame(rt, action.game);
  const game = log ? await gameTitle(rt, log) : WORDS.lostGame;
  const [whole, run] =
    action.do === "void" ? [WORDS.voided, WORDS.runVoided] : [WORDS.restored, WORDS.runRestored];
  return (action.player === undefined ? whole : run)({ admin, name, game });
}
