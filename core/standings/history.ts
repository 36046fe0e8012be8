import { dateAt, dateOf } from "../calendar.ts";
import {
  type Block,
  type Button,
  buttons,
  type Card,
  card,
  heading,
  note,
  text,
} from "../cards/card.ts";
import { writeClick } from "../cards/click.ts";
import {
  chain,
  countdown,
  INDENT,
  playerName,
  racerName,
  type ViewContext,
} from "../cards/pieces.ts";
import { CARD_WORDS } from "../cards/words.ts";
import { durationText, listOf } from "../words/quantities.ts";
import { bold, dotted, type Text } from "../words/text.ts";
import { QUANTITY_WORDS } from "../words/words.ts";
import type { OpenGame, Part, PastGame, Subject } from "./listing.ts";
import type { Voided } from "./moderation.ts";
import { racerOfRow } from "./result.ts";
import { STANDINGS_WORDS, HISTORY_WORDS as WORDS } from "./words.ts";

/** Few enough for a phone, and for Discord's 4,000 characters with every name at its longest. */
export const GAMES_A_PAGE = 8;

const COURSE_LENGTH = 90;
const MINUTE_MS = 60_000;

/** A past game, with the part in it of the player whom the page is about, or else the asker's. */
export type HistoryEntry = PastGame & { readonly part?: Part | undefined };

/** One page of a history. Open games come first, and each list has its newest first. */
export interface History {
  /** A player's id. Absent for the whole space's history. */
  readonly whose: string | undefined;
  readonly asker: string | undefined;
  readonly open: readonly OpenGame[];
  readonly past: readonly HistoryEntry[];
  /** From 0. */
  readonly page: number;
  readonly pages: number;
}

export interface HistoryContext extends ViewContext {
  readonly now: number;
  readonly timeZone: string;
  /** Whether the reader may list other people's games. */
  readonly seesEveryone: boolean;
  /** By game. */
  readonly voids: ReadonlyMap<string, Voided>;
  /** The address at which a game can be seen, if it has one. */
  addressOf(game: OpenGame | PastGame): string | undefined;
}

export function historyCard(history: History, context: HistoryContext): Card {
  const { whose, asker, open, past, page, pages } = history;
  const title =
    whose === undefined
      ? WORDS.everyonesTitle
      : whose === asker
        ? WORDS.ownTitle
        : WORDS.title({ name: playerName(whose, context) });
  const to = (label: Text, whose: string | undefined, page: number): Button => ({
    label,
    click: writeClick({ do: "history", whose, page }),
  });
  return card(
    title,
    heading(title),
    ...open.flatMap((game) => openBlocks(game, asker, context)),
    ...past.map((game) => text(...pastLines(game, history, context))),
    pages === 0 && text(WORDS.none),
    buttons(
      page > 0 && to(WORDS.newer, whose, page - 1),
      page + 1 < pages && to(WORDS.older, whose, page + 1),
      whose !== undefined && context.seesEveryone && to(WORDS.everyone, undefined, 0),
      whose !== asker && asker !== undefined && to(WORDS.mine, asker, 0),
    ),
    pages > 1 && note(STANDINGS_WORDS.page({ page: page + 1, pages })),
  );
}

function openBlocks(game: OpenGame, asker: string | undefined, context: HistoryContext): Block[] {
  const { starter, opponent, closesAt, players } = game;
  const [host, guest] = [starter, opponent].map((id) => id && playerName(id, context));
  const leftMs = Math.max(1, Math.ceil((closesAt - context.now) / MINUTE_MS)) * MINUTE_MS;
  const when = countdown(closesAt, CARD_WORDS.within({ time: durationText(leftMs) }));
  const click = writeClick({ do: "join", game: game.game });
  const isIn = asker !== undefined && players.includes(asker);
  return [
    text(titleLine(game, context), [
      INDENT,
      dotted(
        host && (guest ? WORDS.challenges({ host, guest }) : WORDS.challengesAnyone({ host })),
        !guest && CARD_WORDS.players({ players: players.length }),
        WORDS.closes({ when }),
      ),
    ]),
    buttons(
      isIn
        ? { label: WORDS.myPanel, click }
        : (opponent === undefined || opponent === asker) && { label: WORDS.play, click },
    ),
  ];
}

function pastLines(game: HistoryEntry, { whose, asker }: History, context: HistoryContext): Text[] {
  const { at, part, players } = game;
  const date: Text = { text: dateAt(at, context.timeZone), time: { at, as: "date" } };
  const name = whose === undefined || whose === asker ? WORDS.you : playerName(whose, context);
  const { whole, players: voided = [] } = context.voids.get(game.game) ?? {};
  const result = part && (voided.includes(whose ?? asker ?? "") ? WORDS.runVoided : partText(part));
  return [
    titleLine(game, context),
    [
      INDENT,
      whole
        ? WORDS.voided
        : dotted(outcomeText(game, context), result && WORDS.part({ name, result })),
    ],
    [
      INDENT,
      dotted(
        date,
        players > 1 && CARD_WORDS.players({ players }),
        !whole && voided.length > 0 && WORDS.runsVoided({ count: voided.length }),
        !game.counts && STANDINGS_WORDS.forFun,
      ),
    ],
  ];
}

function titleLine(game: OpenGame | PastGame, context: HistoryContext): Text {
  const title = subjectTitle(game.subject);
  const url = context.addressOf(game);
  return url === undefined ? bold(title) : { text: title, url, bold: true };
}

export function subjectTitle(subject: Subject): Text {
  const mode = subject.mode && WORDS[subject.mode];
  if (subject.kind === "match") return dotted(WORDS[subject.prize ?? "match"](subject), mode);
  const course = dotted(mode, chain([subject.start, subject.target], COURSE_LENGTH));
  if (subject.day !== undefined) return WORDS.daily({ date: dateOf(subject.day), course });
  return subject.kind === "challenge" ? WORDS.challenge({ course }) : course;
}

export function outcomeText(
  { subject, winners, winnerCount: count, hops }: PastGame,
  context: ViewContext,
): Text {
  if (count === 0) return subject.kind === "match" ? WORDS.noChampion : WORDS.nobodyArrived;
  const named = winners.map((row): Text => {
    const racer = racerOfRow(row);
    return racer === undefined ? playerName(row, context) : racerName(racer);
  });
  const more = count - named.length;
  const names = listOf(more > 0 ? [...named, QUANTITY_WORDS.more({ count: more })] : named);
  return hops === undefined ? WORDS.won({ count, names }) : WORDS.wonIn({ count, names, hops });
}

function partText({ place, hops, points, removed }: Part): Text {
  if (removed) return WORDS.removed;
  if (place !== undefined && points !== undefined) return WORDS.placeAndPoints({ place, points });
  if (hops === undefined) return WORDS.didNotArrive;
  return place === undefined ? WORDS.unplaced({ hops }) : WORDS.placeAndHops({ place, hops });
}
