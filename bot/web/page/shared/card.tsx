import type { JSX } from "preact";
import type { Bar, Block, Button, Card, Line } from "../../../../core/cards/card.ts";
import type { Span } from "../../../../core/words/text.ts";
import { PlainButton } from "./basics.tsx";
import { Countdown, directionOf, Isolate, LocalTime, Words } from "./isolate.tsx";
import { say } from "./locale.ts";
import { PAGE_WORDS as WORDS } from "./words.ts";

interface Pressable {
  readonly onPress?: (click: string) => void;
}

/** What a click does, such as "back". Its label is for people alone. */
export function verbOf(click: string): string | undefined {
  return click.split(".", 1)[0];
}

/** Draws any neutral card. A picker is the panel's to draw. */
export function CardView({
  card,
  look = "card",
  onPress,
}: Pressable & { card: Card<string>; look?: string }): JSX.Element {
  return (
    <article class={`blocks ${look}`} aria-label={card.summary}>
      <BlockList blocks={card.blocks} onPress={onPress} />
    </article>
  );
}

export function BlockList({
  blocks,
  onPress,
}: Pressable & { blocks: readonly Block<string>[] }): JSX.Element {
  return <>{blocks.map((block) => drawBlock(block, onPress))}</>;
}

export function CardButtons({
  buttons,
  onPress,
}: Pressable & { buttons: readonly Button<string>[] }): JSX.Element {
  const drawn = buttons.map((button) =>
    "url" in button ? (
      <a key={button.label} class="button" href={button.url}>
        {button.label}
      </a>
    ) : (
      <PlainButton key={button.label} look={button.style} onPress={() => onPress?.(button.click)}>
        {button.label}
      </PlainButton>
    ),
  );
  return <>{drawn}</>;
}

function drawBlock(block: Block<string>, onPress: Pressable["onPress"]): JSX.Element | undefined {
  switch (block.type) {
    case "heading":
      return <h2 dir={directionOf(block.text)}>{block.text}</h2>;
    case "text":
      return <div class="text">{block.lines.map(drawLine)}</div>;
    case "note":
      return (
        <p class="note">
          <Words>{block.text}</Words>
        </p>
      );
    case "bars":
      return <ol class="bars">{block.bars.map(drawBar)}</ol>;
    case "buttons":
      return (
        <div class="row">
          <CardButtons buttons={block.buttons} onPress={onPress} />
        </div>
      );
    case "picker":
      return undefined;
  }
}

function drawLine(line: Line<string>): JSX.Element {
  const [only] = line;
  const prose = line.length === 1 && typeof only === "string" && !only.includes("→");
  // A chat indents with a wide space, which would indent only the first row of a line that wraps.
  const look = typeof only === "string" && /^\s/.test(only) ? "indented" : undefined;
  return (
    <p class={look} dir={prose ? directionOf(only) : undefined}>
      {prose ? only : line.map(drawSpan)}
    </p>
  );
}

function drawSpan(span: Span): JSX.Element {
  if (typeof span === "string") return <Words>{span}</Words>;
  const { text, url, time, bold } = span;
  const Time = time?.as === "countdown" ? Countdown : LocalTime;
  const words = url === undefined ? <Words>{text}</Words> : <Isolate words={text} url={url} />;
  const drawn = time ? <Time at={time.at} /> : words;
  return bold ? <strong>{drawn}</strong> : drawn;
}

function drawBar({ title, url, value, label, picked }: Bar<string>): JSX.Element {
  return (
    <li class={picked ? "picked" : undefined} style={{ "--value": String(value) }}>
      <Isolate words={title} url={url} />
      <span class="figure">{label}</span>
      {picked && <span class="unseen">{say(WORDS.pickedLink)}</span>}
    </li>
  );
}
