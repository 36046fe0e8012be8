import type { Channel, Person, Seen } from "../../support/platform.ts";
import type { Option } from "./block-rules.ts";
import type { Interactions } from "./interactions.ts";
import { controlsOf, see, sourceOf, unescaped } from "./reading.ts";
import { asSent, textsOf } from "./typing.ts";
import type { Member, Workspace } from "./world.ts";

export interface SlackPerson extends Person {
  /** Sends /race with this text, exactly as Slack would pass it on. */
  slash(channel: Channel, text: string): Promise<Seen>;
  /** Opens the app's Home tab, and gives it once it is drawn. */
  home(): Promise<Seen>;
  /** Presses a modal's Close. */
  close(modal: Seen): Promise<void>;
}

const labelOf = ({ text }: Option) => unescaped(text.text);

/** When the workspace's rate keeps a modal from changing, this person presses Refresh. */
export function createPerson(
  member: Member,
  workspace: Workspace,
  slack: Interactions,
  emit: (event: object) => Promise<void>,
): SlackPerson {
  async function slash(channel: Channel, text: string): Promise<Seen> {
    const room = workspace.channels.get(channel.id);
    if (!room) throw new Error(`${member.name} is not in that channel's workspace.`);
    return slack.command(member, room, text);
  }

  function forge(on: Seen, click: string): Promise<Seen> {
    const action = { type: "button", block_id: "b", action_id: "button-0", value: click };
    return slack.act(member, sourceOf(on), action);
  }

  function choose(panel: Seen, type: string, options: Option[], wanted: string | number) {
    const source = sourceOf(panel);
    const select = controlsOf(source.content).find((control) => control.type === type);
    const selected_option =
      typeof wanted === "number" ? options[wanted] : options.find((one) => labelOf(one) === wanted);
    if (!select || !selected_option) {
      throw new Error(`No option “${wanted}” among: ${options.map(labelOf).join(", ")}`);
    }
    if (select.isInput) return slack.submit(member, source, selected_option);
    const action = {
      type,
      action_id: select.action_id,
      block_id: select.block_id,
      selected_option,
    };
    return slack.act(member, source, action);
  }

  function screensOf(panel: Seen): Option[] {
    const controls = controlsOf(sourceOf(panel).content);
    return controls.flatMap((control) => (control.type === "static_select" ? control.options : []));
  }

  return {
    id: member.id,
    name: member.name,
    slash,
    forge,
    home: () =>
      new Promise((shown, fail) => {
        member.onHome = (home) => shown(see(home));
        const channel = `D${member.id}`;
        emit({ type: "app_home_opened", user: member.id, channel, tab: "home" }).catch(fail);
      }),
    close: (modal) => slack.close(member, sourceOf(modal)),
    async command(channel, name, options = {}) {
      const [first = "", ...rest] = textsOf(name, options).map(asSent);
      let reply = await slash(channel, first);
      for (const text of rest) reply = await slash(channel, text);
      return reply;
    },
    async press(on, label) {
      const source = sourceOf(on);
      const click = on.buttons[label];
      if (click) return forge(on, click);
      const { submit } = source.content as { submit?: { text: string } };
      const isChosen = controlsOf(source.content).some(
        (one) =>
          one.type === "external_select" &&
          one.initial_option &&
          labelOf(one.initial_option) === label,
      );
      if (submit?.text === label || isChosen) return slack.submit(member, source);
      throw new Error(`No button “${label}” on: ${on.text}`);
    },
    links: async (panel) => (await slack.options(sourceOf(panel))).map(labelOf),
    pick: async (panel, link) =>
      choose(panel, "external_select", await slack.options(sourceOf(panel)), link),
    screens: (panel) => screensOf(panel).map(labelOf),
    jump: async (panel, screen) => choose(panel, "static_select", screensOf(panel), screen),
    async search(panel, typed) {
      const { surface, content } = sourceOf(panel);
      const searched = see(surface, content, typed);
      await slack.options(sourceOf(searched));
      return searched;
    },
    reread: (seen) => see(sourceOf(seen).surface),
    screen: () => member.screen && see(member.screen),
  };
}
