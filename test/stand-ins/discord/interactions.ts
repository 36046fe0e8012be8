import { randomUUID } from "node:crypto";
import type { Seen } from "../../support/platform.ts";
import type { Gateway } from "./gateway.ts";
import { compiled } from "./openapi.ts";
import { pingedBy, seenOf } from "./seen.ts";
import {
  APP_ID,
  addMessage,
  COMPONENTS_V2,
  type DiscordMessage,
  type DiscordRoom,
  type DiscordRoute,
  type DiscordState,
  EPHEMERAL,
  malformed,
  messageJson,
  type Payload,
  permissionsIn,
  type RouteResponse,
  refusal,
  roomJson,
  SERVER_ERROR,
} from "./state.ts";
import { modalFaults, refusalOfMessage } from "./violations.ts";

const ACKNOWLEDGE = "POST /interactions/{interaction_id}/{interaction_token}/callback";
const ACKNOWLEDGE_MS = 3000;
const TOKEN_MS = 15 * 60_000;
/** How long a person looks at "thinking…" before the scenario fails. */
const DEFERRAL_TIMEOUT_MS = 30_000;

const UNKNOWN_INTERACTION = refusal(404, 10_062, "Unknown interaction");

export const KIND = { command: 2, click: 3, autocomplete: 4, submit: 5 };
const CALLBACK = { reply: 4, deferReply: 5, deferUpdate: 6, update: 7, choices: 8, modal: 9 };
const ALLOWED_CALLBACKS = {
  [KIND.command]: [4, 5, 9],
  [KIND.click]: [4, 5, 6, 7, 9],
  [KIND.autocomplete]: [8],
  [KIND.submit]: [4, 5, 6, 7],
};

export interface Action {
  readonly kind: number;
  readonly room: DiscordRoom;
  readonly member: unknown;
  readonly locale: string;
  readonly data: unknown;
  readonly clicked?: DiscordMessage;
  /** Told of each message that the bot's answers show or change. */
  onShown(message: DiscordMessage): void;
}

/** What a person gets first: a message, or else a modal or a list of suggestions. */
export interface InteractionOutcome {
  readonly seen?: Seen;
  readonly form?: Payload;
}

interface Open extends Action {
  readonly id: string;
  readonly at: number;
  readonly sentMs: number;
  readonly followUps: DiscordMessage[];
  state: "sent" | "acknowledged" | "missed";
  original?: DiscordMessage | undefined;
  settle(outcome: InteractionOutcome): void;
}

export function createDiscordInteractions(state: DiscordState, gateway: Gateway) {
  const byToken = new Map<string, Open>();

  function send(action: Action) {
    // Before the clock starts, so that it does not come out of the bot's 3 s.
    if (state.validate) compiled(ACKNOWLEDGE);
    return new Promise<InteractionOutcome>((resolve, reject) => {
      const token = randomUUID();
      const giveUp = (why: string) => reject(new Error([why, ...state.violations].join(" ")));
      let timer = setTimeout(() => {
        if (open.state !== "acknowledged") {
          open.state = "missed";
          return giveUp("The bot did not acknowledge within 3 s.");
        }
        timer = setTimeout(
          giveUp,
          DEFERRAL_TIMEOUT_MS,
          "The bot deferred and showed nothing.",
        ).unref();
      }, ACKNOWLEDGE_MS);
      const open: Open = {
        ...action,
        id: state.snowflake(),
        at: state.now(),
        sentMs: performance.now(),
        followUps: [],
        state: "sent",
        settle(outcome) {
          clearTimeout(timer);
          resolve(outcome);
        },
      };
      byToken.set(token, open);
      gateway.interact(interactionJson(open, token));
    });
  }

  /** Puts a body in a message, or in a new one, and tells the person once the bot is answered. */
  function show(open: Open, body: Payload, into: () => DiscordMessage): RouteResponse {
    const refused = refusalOfMessage(state, body);
    if (refused) return refused;
    if (pingedBy(body).length > 0) state.violations.push("a reply is allowed to ping");
    const message = into();
    message.versions.push(body);
    open.onShown(message);
    const seen = seenOf(message);
    return { status: 200, body: messageJson(message), after: () => open.settle({ seen }) };
  }

  const create = (open: Open, { flags = 0 }: Payload) =>
    addMessage(state, open.room, Boolean(flags & EPHEMERAL));

  function acknowledge(open: Open, type: number, data: Payload): RouteResponse {
    const { clicked } = open;
    const faults = [
      ...(ALLOWED_CALLBACKS[open.kind]?.includes(type) ? [] : [`callback ${type} to ${open.kind}`]),
      ...(type === CALLBACK.modal ? modalFaults(data) : []),
      ...(type === CALLBACK.deferReply && (data.flags ?? 0) & COMPONENTS_V2 ? ["V2 deferral"] : []),
    ];
    const refused = malformed(state, faults);
    if (refused) return refused;
    if (type === CALLBACK.modal || type === CALLBACK.choices) {
      return { status: 204, after: () => open.settle({ form: data }) };
    }
    const original = () => {
      open.original = type >= CALLBACK.deferUpdate && clicked ? clicked : create(open, data);
      return open.original;
    };
    if (type === CALLBACK.reply || type === CALLBACK.update) {
      const shown = show(open, data, original);
      return shown.after ? { status: 204, after: shown.after } : shown;
    }
    original();
    return { status: 204 };
  }

  function webhook(
    operation: string,
    handle: (open: Open, body: Payload, id: string) => RouteResponse,
  ) {
    return {
      operation,
      handle([app, token = "", message = "@original"]: string[], body: Payload) {
        const open = byToken.get(token);
        if (app !== APP_ID || open?.state !== "acknowledged") {
          return refusal(404, 10_015, "Unknown Webhook");
        }
        if (state.now() - open.at > TOKEN_MS) return refusal(401, 50_027, "Invalid Webhook Token");
        return handle(open, body, message);
      },
    };
  }

  const routes: DiscordRoute[] = [
    {
      operation: ACKNOWLEDGE,
      handle([id, token = ""], body: { type: number; data?: Payload }) {
        const open = byToken.get(token);
        if (!open || open.id !== id || open.state === "missed") return UNKNOWN_INTERACTION;
        if (open.state === "acknowledged") {
          state.violations.push("an interaction was acknowledged twice");
          return refusal(400, 40_060, "Interaction has already been acknowledged.");
        }
        const answer = acknowledge(open, body.type, body.data ?? {});
        if (answer === SERVER_ERROR) {
          // Too large. Nobody has reported that the interaction survives this, so here it does not.
          open.state = "missed";
          return UNKNOWN_INTERACTION;
        }
        if (answer.status !== 204) return answer;
        open.state = "acknowledged";
        if (open.kind !== KIND.autocomplete) {
          state.acknowledgementsMs.push(performance.now() - open.sentMs);
        }
        return answer;
      },
    },
    webhook("POST /webhooks/{webhook_id}/{webhook_token}", (open, body) =>
      show(open, body, () => {
        // The first follow-up to "thinking…" fills that message, whatever its own flags say.
        if (open.original?.versions.length === 0) return open.original;
        const message = create(open, body);
        open.followUps.push(message);
        return message;
      }),
    ),
    webhook(
      "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}",
      (open, body, id) => {
        const message =
          id === "@original" ? open.original : open.followUps.find((m) => m.id === id);
        if (!message || message.deleted) return refusal(404, 10_008, "Unknown Message");
        return show(open, body, () => message);
      },
    ),
  ];
  return { send, routes };
}
export type DiscordInteractions = ReturnType<typeof createDiscordInteractions>;

function interactionJson({ id, kind, room, member, locale, data, clicked }: Open, token: string) {
  return {
    id,
    token,
    type: kind,
    version: 1,
    application_id: APP_ID,
    guild_id: room.guild,
    channel_id: room.id,
    channel: roomJson(room),
    member,
    data,
    message: clicked && messageJson(clicked),
    app_permissions: String(permissionsIn(room)),
    locale,
    // Only a Community server can have another.
    guild_locale: "en-US",
    context: 0,
    entitlements: [],
    authorizing_integration_owners: { 0: room.guild },
  };
}
