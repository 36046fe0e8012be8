import type { Seen } from "../../support/platform.ts";
import {
  type Option,
  optionsIn,
  type Suggestions,
  suggestionViolations,
  type View,
} from "./block-rules.ts";
import { redraw } from "./methods.ts";
import { controlsOf, type Source, see } from "./reading.ts";
import type { Envelope, Transport } from "./transport.ts";
import { handleOf } from "./typing.ts";
import {
  APP,
  type Content,
  hashOf,
  type Interaction,
  insist,
  type Member,
  type Room,
  type Surface,
  type World,
} from "./world.ts";

/** How long a person waits for something to appear, once the bot has acknowledged. */
const PATIENCE_MS = 20_000;

const isView = ({ kind }: Surface) => kind === "modal" || kind === "home";

/** What Slack sends the bot when a person acts, and what the person then sees. */
export function createInteractions(world: World, transport: Transport) {
  /** A select that has listed its options keeps them, however old the panel grows. */
  const listed = new WeakMap<Content, Map<string, Option[]>>();

  async function send(type: Envelope, payload: object): Promise<unknown> {
    const sentAt = performance.now();
    const acknowledgement = await transport.send(type, { api_app_id: APP.id, ...payload });
    world.acknowledgementsMs.push(performance.now() - sentAt);
    return acknowledgement;
  }

  function interact(
    member: Member,
    room: Room,
    from: Surface | undefined,
    start: (ids: { trigger_id: string; response_url?: string }) => Promise<unknown>,
  ): Promise<Seen> {
    const id = world.nextId("I");
    let timer: NodeJS.Timeout;
    return new Promise<Seen>((shown, fail) => {
      const interaction: Interaction = {
        id,
        at: world.now(),
        member,
        room,
        from,
        triggered: false,
        responses: 0,
        shown,
        stalled: () => from && submit(member, from).then(shown, fail),
      };
      world.interactions.set(id, interaction);
      from?.waiting?.push(interaction);
      timer = setTimeout(() => fail(new Error("The bot showed nothing.")), PATIENCE_MS).unref();
      if (from?.kind === "home") member.onHome = (home) => shown(see(home));
      const response = from && isView(from) ? {} : { response_url: `${world.url}/respond/${id}` };
      start({ trigger_id: id, ...response }).catch(fail);
    }).finally(() => {
      clearTimeout(timer);
      const at = from?.waiting?.findIndex((waiting) => waiting.id === id) ?? -1;
      if (at >= 0) from?.waiting?.splice(at, 1);
    });
  }

  function context(member: Member, surface: Surface) {
    const { id, kind, room } = surface;
    const team = { id: room.workspace.id };
    const handle = handleOf(member);
    const who = { team, user: { id: member.id, username: handle, name: handle, team_id: team.id } };
    if (isView(surface)) {
      const view = { ...surface.versions.at(-1), id, hash: hashOf(surface), state: { values: {} } };
      return { ...who, container: { type: "view", view_id: id }, view };
    }
    const container = { type: "message", message_ts: id, is_ephemeral: kind === "ephemeral" };
    return { ...who, container, channel: { id: room.id } };
  }

  /** Nobody can reach another's modal, so a foreign click comes from a copy of it. */
  function ownCopy(member: Member, { surface, content }: Source): Surface {
    if (surface.kind !== "modal" || surface.owner === member) return surface;
    const copy = {
      ...surface,
      id: world.nextId("V"),
      owner: member,
      versions: [content],
      waiting: [],
    };
    world.modals.set(copy.id, copy);
    return copy;
  }

  /** `chosen` is what the person has put in the link select of the version that they see. */
  async function submit(member: Member, modal: Surface, shown?: Content, chosen?: Option) {
    const view = (shown ?? modal.versions.at(-1)) as View;
    if (!view.submit) throw new Error("The modal has no submit button.");
    const values = controlsOf(view).flatMap((control) => {
      if (control.type === "button") return [];
      const { type, block_id, action_id, initial_option } = control;
      const selected_option = (type === "external_select" && chosen) || initial_option || null;
      return [[block_id, { [action_id]: { type, selected_option } }]];
    });
    const empty = view.blocks.some(
      (block) =>
        block.type === "input" && !block.optional && !chosen && !block.element.initial_option,
    );
    if (empty) throw new Error("Slack asks for the required field, and sends nothing.");
    modal.pickedIn = chosen && controlsOf(view).find(({ isInput }) => isInput)?.block_id;

    const sent = context(member, modal);
    const answer = (await send("interactive", {
      type: "view_submission",
      ...sent,
      view: { ...sent.view, ...view, state: { values: Object.fromEntries(values) } },
    })) as { response_action?: string; view: View } | undefined;
    if (answer?.response_action !== "update") {
      world.modals.delete(modal.id);
      throw new Error("The modal closed.");
    }
    redraw(world, modal, answer.view);
    return see(modal);
  }

  return {
    submit: (member: Member, source: Source, chosen?: Option): Promise<Seen> =>
      submit(member, ownCopy(member, source), source.content, chosen),

    async close(member: Member, { surface, content }: Source): Promise<void> {
      world.modals.delete(surface.id);
      if (member.screen === surface) member.screen = undefined;
      if (!(content as View).notify_on_close) return;
      await send("interactive", { type: "view_closed", ...context(member, surface) });
    },

    command(member: Member, room: Room, text: string): Promise<Seen> {
      const where = { team_id: room.workspace.id, channel_id: room.id };
      const who = { user_id: member.id, user_name: handleOf(member) };
      return interact(member, room, undefined, (ids) =>
        send("slash_commands", { command: "/race", text, ...where, ...who, ...ids }),
      );
    },

    act(member: Member, source: Source, action: { type: string; block_id: string }): Promise<Seen> {
      const surface = ownCopy(member, source);
      if (action.type === "external_select") surface.pickedIn = action.block_id;
      const payload = { type: "block_actions", ...context(member, surface), actions: [action] };
      return interact(member, surface.room, surface, (ids) =>
        send("interactive", { ...payload, ...ids }),
      );
    },

    async options({ surface, content, typed }: Source): Promise<Option[]> {
      const known = listed.get(content)?.get(typed);
      if (known) return known;
      const select = controlsOf(content).find(({ type }) => type === "external_select");
      if (select?.type !== "external_select" || !surface.owner) return [];
      if (typed.length < (select.min_query_length ?? 3)) return [];
      const { action_id, block_id } = select;
      const asked = { type: "block_suggestion", action_id, block_id, value: typed };
      const answer = await send("interactive", { ...asked, ...context(surface.owner, surface) });
      insist(world, "no results", () => suggestionViolations(answer));
      const options = optionsIn(answer as Suggestions);
      listed.set(content, (listed.get(content) ?? new Map()).set(typed, options));
      return options;
    },
  };
}
export type Interactions = ReturnType<typeof createInteractions>;
