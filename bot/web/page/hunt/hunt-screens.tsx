import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { HomeView, HuntView } from "../../wire.ts";
import { PlainButton, Spinner } from "../shared/basics.tsx";
import { CardView } from "../shared/card.tsx";
import { InputField } from "../shared/field.tsx";
import { BusyForm, useGameStarter } from "../shared/form.tsx";
import { say, sayWith } from "../shared/locale.ts";
import { useShell } from "../shared/shell.tsx";
import { PAGE_WORDS } from "../shared/words.ts";
import { HUNT_PAGE_WORDS as WORDS } from "./words.ts";

const HUNTERS = ["jev", "scout"];

export function AskScreen({ home }: { home: HomeView }): JSX.Element {
  const hunters = home.racers.filter(({ id }) => HUNTERS.includes(id));
  const [question, setQuestion] = useState("");
  const [site, setSite] = useState("");
  const [rival, setRival] = useState(hunters[0]);
  const { start, fieldProblems, problem } = useGameStarter("ask", ["question", "site"]);
  const submit = (): Promise<void> =>
    start({ name: "ask", question, site: site.trim() || undefined, rival: rival?.id });
  return (
    <section class="narrow">
      <h1>{say(WORDS.heading)}</h1>
      <p class="lede">{say(WORDS.lede({ hunter: rival?.name ?? "", wiki: home.wiki }))}</p>
      <BusyForm onSubmit={submit} problem={problem}>
        <InputField
          label={say(WORDS.question)}
          placeholder={say(WORDS.questionHint)}
          value={question}
          onValue={setQuestion}
          problem={fieldProblems.question}
        />
        <InputField
          label={say(WORDS.startFrom)}
          placeholder={home.sites ? say(WORDS.articleOrSiteHint) : say(WORDS.articleHint)}
          value={site}
          onValue={setSite}
          problem={fieldProblems.site}
        />
        <fieldset class="row">
          <legend class="label">{say(WORDS.hunter)}</legend>
          {hunters.map((hunter) => (
            <label key={hunter.id} class="tick">
              <input
                type="radio"
                name="rival"
                checked={hunter.id === rival?.id}
                onChange={() => setRival(hunter)}
              />
              {hunter.name}
            </label>
          ))}
        </fieldset>
        <div class="go">
          <p class="note">
            {sayWith(home.sites ? WORDS.sitesOn : WORDS.sitesOff, {
              settings: <a href="#settings">{say(WORDS.settings)}</a>,
            })}
          </p>
          <button type="submit" class="button primary large">
            {say(WORDS.ask)}
          </button>
        </div>
      </BusyForm>
    </section>
  );
}

export function HuntScreen({ view }: { view: HuntView }): JSX.Element {
  const { game, board, pages, canCancel, done } = view;
  const { send, press } = useShell();
  return (
    <div class="game">
      <h1 class="unseen">{say(WORDS.heading)}</h1>
      <div role="status">
        {board && <CardView card={board} look="card answer" onPress={press} />}
      </div>
      <div class="row">
        {canCancel && (
          <PlainButton onPress={() => send({ name: "cancel", game })}>
            {say(PAGE_WORDS.cancel)}
          </PlainButton>
        )}
        {done ? (
          <a class="button primary" href="#ask">
            {say(WORDS.askAnother)}
          </a>
        ) : (
          <Spinner>{say(WORDS.reading)}</Spinner>
        )}
      </div>
      <div class="hops">
        {pages.map((card) => (
          <CardView key={card.summary} card={card} />
        ))}
      </div>
    </div>
  );
}
