import type { ComponentChildren, JSX } from "preact";
import { listOf } from "../../../../core/words/quantities.ts";
import type { HomeView } from "../../wire.ts";
import { PlainButton } from "../shared/basics.tsx";
import { BusyForm, useGameStarter } from "../shared/form.tsx";
import { Words } from "../shared/isolate.tsx";
import { say, sayWith } from "../shared/locale.ts";
import { NamePrompt } from "../shared/name-form.tsx";
import { OpenGames } from "../shared/open-games.tsx";
import { useShell } from "../shared/shell.tsx";
import { CourseForm } from "./course-form.tsx";
import { START_WORDS as WORDS } from "./words.ts";

export function StartScreen({ home, reload }: { home: HomeView; reload(): void }): JSX.Element {
  const rival = home.racers[0]?.name ?? "";
  const waiting = home.open.find(({ awaitsViewer }) => awaitsViewer);
  const others = home.open.filter((game) => game !== waiting);
  const { send } = useShell();
  return (
    <>
      <section class="hero">
        <h1>{sayWith(WORDS.heading, { rival: <em>{rival}</em> })}</h1>
        <div class="intro">
          <p class="lede">{say(WORDS.lede({ wiki: home.wiki, rival }))}</p>
          {!waiting && <QuickPlay />}
        </div>
        {waiting && (
          <a class="resume" href={`#race/${waiting.game}`}>
            {sayWith(WORDS.resume, { title: <Words>{waiting.title}</Words> })}
          </a>
        )}
        <CourseForm home={home} />
        <p class="note">
          {sayWith(WORDS.playingAs, {
            name: (
              <a href="#settings" dir="auto">
                {home.name}
              </a>
            ),
          })}
        </p>
        <section class="card" aria-labelledby="others">
          <header class="spread">
            <h2 id="others">{say(WORDS.others)}</h2>
            <PlainButton onPress={() => send({ name: "daily" })}>
              {say(WORDS.playDaily)}
            </PlainButton>
          </header>
          {others.length === 0 && <p class="note">{say(WORDS.noGames)}</p>}
          <OpenGames games={others} reload={reload} />
          {others.some(({ join }) => join) && <NamePrompt />}
        </section>
      </section>
      <InUse home={home} />
    </>
  );
}

/** The whole form is taller than a phone's screen, and a newcomer needs none of it. */
function QuickPlay(): JSX.Element {
  const { start, problem } = useGameStarter("race", []);
  return (
    <BusyForm look="quick" onSubmit={() => start({ name: "race" })} problem={problem}>
      <button type="submit" class="button primary large">
        {say(WORDS.playRandom)}
      </button>
    </BusyForm>
  );
}

/** What is in use, and how to turn on the rest. */
function InUse({ home }: { home: HomeView }): JSX.Element {
  const { isPractice, hasJev, hasDiscord, hasSlack } = home;
  const stateOf = (isOn: boolean): string => say(isOn ? WORDS.on : WORDS.off);
  return (
    <dl class="parts" aria-label={say(WORDS.inUse)}>
      <Part name={say(WORDS.pages)} state={home.wiki}>
        {isPractice && sayWith(WORDS.realWiki, { command: <code>npx wikirace setup</code> })}
      </Part>
      <Part name={say(WORDS.rival)} state={say(listOf(home.racers.map(({ name }) => name)))}>
        {!hasJev &&
          sayWith(WORDS.setOne, { service: "Jev", setting: <code>AI_GATEWAY_API_KEY</code> })}
      </Part>
      <Part name="Discord" state={stateOf(hasDiscord)}>
        {!hasDiscord &&
          sayWith(WORDS.setOne, { service: "Discord", setting: <code>DISCORD_TOKEN</code> })}
      </Part>
      <Part name="Slack" state={stateOf(hasSlack)}>
        {!hasSlack &&
          sayWith(WORDS.setTwo, {
            service: "Slack",
            first: <code>SLACK_BOT_TOKEN</code>,
            second: <code>SLACK_APP_TOKEN</code>,
          })}
      </Part>
    </dl>
  );
}

/** Its children, if it has any, say how to turn it on. */
function Part(props: { name: string; state: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class={props.children ? undefined : "on"}>
      <dt>{props.name}</dt>
      <dd>{props.state}</dd>
      {props.children && <dd class="note">{props.children}</dd>}
    </div>
  );
}
