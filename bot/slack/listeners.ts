import type { App, BlockAction, BlockElementAction } from "@slack/bolt";
import pTimeout from "p-timeout";
import type { Caller, Command, Commands, Person, Reply } from "../../commands/command.ts";
import type { Given } from "../../commands/table/declaration.ts";
import { commandOf } from "../../commands/table/table.ts";
import { say, text, wordCard } from "../../core/cards/card.ts";
import type { Place } from "../../core/place.ts";
import { ENGLISH, inWords } from "../../core/words/text.ts";
import type { SlackApi } from "./api.ts";
import type { Callers } from "./callers.ts";
import { opensPanel, readCommand } from "./command-text.ts";
import { withFileSent } from "./files.ts";
import { showHome } from "./home.ts";
import { MODAL_ID } from "./modal.ts";
import { LABEL_LENGTH, plainText } from "./plain-text.ts";
import { pickerIn, renderLinks } from "./render-picker.ts";
import { answerPrivately } from "./replies.ts";
import {
  type Modal,
  memoIn,
  modalOf,
  type ReplyContext,
  type SlackView,
  showInModal,
  showLater,
} from "./show-modal.ts";
import { answerSubmission, submittedClick } from "./submission.ts";
import { trafficByWorkspace } from "./traffic.ts";
import { createTurns } from "./turns.ts";
import { SLACK_WORDS as WORDS } from "./words.ts";

/** Options, and the answer to a submission, travel in the acknowledgement, which has 3 s. */
const ACKNOWLEDGEMENT_WAIT_MS = 2000;

const ANY = /.*/;

interface Source {
  readonly team: { readonly id: string } | null;
  readonly channel?: { readonly id: string } | undefined;
  readonly view?: SlackView | undefined;
  readonly user: { readonly id: string; readonly name?: string | undefined };
}

/** Turns the slash command, and everything that can be pressed, into calls of `commands`. */
export function listenForActions(
  app: App,
  api: SlackApi,
  callers: Callers,
  commands: Commands,
  stopping: AbortSignal,
): void {
  const trafficIn = trafficByWorkspace();
  const turns = createTurns(stopping);
  const takeTurn = (view: SlackView): Modal => modalOf(view, turns.begin(view.id));

  function contextAt(place: Place, person: Person): ReplyContext & { caller: Promise<Caller> } {
    // "Loading" cannot wait for Slack to tell a newcomer's language, and is in the channel's.
    let locale = ENGLISH;
    const inChannel = commands.localeOf(callers.atOnce(place, person)).then((channels) => {
      locale = channels;
    });
    const caller = Promise.all([callers.at(place, person), inChannel]).then(async ([known]) => {
      locale = await commands.localeOf(known);
      return known;
    });
    const context: ReturnType<typeof contextAt> = {
      caller,
      api,
      place,
      user: person.user,
      get locale() {
        return locale;
      },
      traffic: trafficIn(place.space),
      turns,
      async click(click, typed) {
        return withFileSent(context, await commands.click(await caller, click, typed));
      },
    };
    return context;
  }

  function contextOf({ team, channel, view, user }: Source): ReturnType<typeof contextAt> {
    const place: Place = view
      ? memoIn(view).place
      : { platform: "slack", space: team?.id ?? "", channel: channel?.id ?? "" };
    return contextAt(place, { user: user.id, name: user.name ?? user.id });
  }

  async function withNames(space: string, command: Command): Promise<Command> {
    const given: Given = command;
    const named = Object.entries(given).map(async ([option, value]) => [
      option,
      typeof value === "object" ? await callers.named(space, value) : value,
    ]);
    return commandOf(command, Object.fromEntries(await Promise.all(named)));
  }

  async function run(caller: Caller, typed: string): Promise<Reply<string>> {
    const { place } = caller;
    const read = await readCommand(typed, (titles, lang) =>
      commands.areArticles(place, titles, lang),
    );
    if ("query" in read)
      return {
        card: wordCard(
          say(read.query, text(...(read.examples ?? []))),
          await commands.localeOf(caller),
        ),
      };
    return commands.run(caller, await withNames(place.space, read));
  }

  app.command(ANY, async ({ ack, command, respond }) => {
    const origin = { trigger: command.trigger_id, respond, receivedAt: Date.now() };
    await ack();
    const place: Place = { platform: "slack", space: command.team_id, channel: command.channel_id };
    const person = { user: command.user_id, name: command.user_name };
    const context = contextAt(place, person);
    const coming = context.caller
      .then((caller) => run(caller, command.text))
      .then((reply) => withFileSent(context, reply));
    await answerPrivately(context, origin, coming, opensPanel(command.text));
  });

  app.action<BlockAction>(ANY, async ({ ack, body, action, respond }) => {
    const origin = { trigger: body.trigger_id, respond, receivedAt: Date.now() };
    await ack();
    const click = clickOf(action);
    // Slack also reports the press of a button that only opens an address.
    if (!click) return;
    const context = contextOf(body);
    if (body.view?.type === "home") return showHome(api, commands, await context.caller, click);
    const modal = body.view && takeTurn(body.view);
    const coming = context.click(click);
    if (modal) await showInModal(context, modal, await coming);
    else await answerPrivately(context, origin, coming, true);
  });

  app.options(ANY, async ({ ack, options }) => {
    const context = contextOf(options);
    const coming = context.click(options.action_id, options.value);
    const reply = await pTimeout(coming, { milliseconds: ACKNOWLEDGEMENT_WAIT_MS, message: false });
    // The run may have ended while the modal lay open, and "no results" would not say so.
    const stale = {
      options: [
        {
          text: plainText(inWords(WORDS.noLinks, context.locale), LABEL_LENGTH),
          value: options.action_id,
        },
      ],
    };
    const picker = reply && pickerIn(reply.card);
    await ack(picker ? renderLinks(picker) : stale);
    // Opening the select puts off the idle limit, so the warning of it is now this reply's to give.
    if (reply?.later && options.view) {
      showLater(context, modalOf(options.view, turns.current(options.view.id)), reply);
    }
  });

  app.view(MODAL_ID, async ({ ack, body, view }) => {
    const deadline = performance.now() + ACKNOWLEDGEMENT_WAIT_MS;
    const modal = takeTurn(view);
    const click = submittedClick(view, modal);
    if (!click) return ack();
    const context = contextOf({ team: body.team, user: body.user, view });
    await answerSubmission(context, modal, click, deadline, (next) =>
      ack({ response_action: "update", view: next }),
    );
  });

  app.view({ callback_id: MODAL_ID, type: "view_closed" }, async ({ ack, view }) => {
    turns.end(view.id);
    await ack();
  });
}

function clickOf(action: BlockElementAction): string | undefined {
  if (action.type === "button") return action.value;
  if (action.type === "static_select" || action.type === "external_select") {
    return action.selected_option?.value;
  }
  return undefined;
}
