import type { Options } from "../../support/platform.ts";

/** Text as Slack passes it on: escaped, with addresses as links, and mentions left whole. */
export function asSent(typed: string): string {
  const marks: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
  return typed
    .replace(/<[@#][A-Z0-9]+(\|[^<>]*)?>|[&<>]/g, (found) => marks[found] ?? found)
    .replace(/&lt;@&amp;(\w+)&gt;/g, "<!subteam^$1|@group>")
    .replace(/https?:\/\/[^\s“”"|]+/g, "<$&>");
}

/** What a person types after /race to say what these Discord options say: one text a command. */
export function textsOf(name: string, options: Options): string[] {
  if (name === "settings") {
    const changes = Object.entries(options).map(
      ([setting, value]) => `settings ${setting} ${value}`,
    );
    return changes.length > 0 ? changes : ["settings"];
  }
  const { start, target, watch, question, period, opponent, user, ...named } = options;
  const person = opponent ?? user;
  const words = [
    name === "race" ? watch && "watch" : name,
    typeof person === "object" && `<@${person.id}|${handleOf(person)}>`,
    start && `“${start}” ->`,
    target && `“${target}”`,
    question && `${name === "race" ? "question:" : ""}“${question}”`,
    period,
    ...Object.entries(named).map(([option, value]) =>
      /\s/.test(String(value)) ? `${option}:“${value}”` : `${option}:${value}`,
    ),
  ];
  return [words.filter(Boolean).join(" ")];
}

/** Payloads carry a handle, which is not the name that people see. */
export function handleOf({ name }: { name: string }): string {
  return name.toLowerCase().replace(/[^a-z0-9]+/g, ".");
}
