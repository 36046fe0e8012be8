import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { HomeView } from "../../wire.ts";
import { PlainButton } from "../shared/basics.tsx";
import { TitleField } from "../shared/field.tsx";
import { BusyForm, useGameStarter } from "../shared/form.tsx";
import { say } from "../shared/locale.ts";
import { RuleFields, useRules } from "../shared/rule-fields.tsx";
import { START_WORDS as WORDS } from "./words.ts";

/** Starts a race, a challenge or a watch. */
export function CourseForm({ home }: { home: HomeView }): JSX.Element {
  const [start, setStart] = useState("");
  const [target, setTarget] = useState("");
  const [rules, changeRules] = useRules(home);
  const starter = useGameStarter("race", ["start", "target", "lang"]);
  const draws = start.trim() === "" || target.trim() === "";

  function fill(from: string, to: string): void {
    setStart(from);
    setTarget(to);
  }
  function submit(choice: string): Promise<void> {
    const name = choice === "challenge" ? choice : "race";
    const level = draws ? rules.level : "";
    return starter.start({ name, start, target, ...rules, level, watch: choice === "watch" });
  }

  return (
    <BusyForm onSubmit={submit} problem={starter.problem}>
      <div class="ends">
        <TitleField
          label={say(WORDS.start)}
          placeholder={say(WORDS.randomArticle)}
          lang={rules.lang}
          value={start}
          onValue={setStart}
          problem={starter.fieldProblems.start}
        />
        <PlainButton look="swap" label={say(WORDS.swap)} onPress={() => fill(target, start)}>
          ⇄
        </PlainButton>
        <TitleField
          label={say(WORDS.target)}
          placeholder={say(WORDS.randomArticle)}
          lang={rules.lang}
          value={target}
          onValue={setTarget}
          problem={starter.fieldProblems.target}
        />
      </div>
      <fieldset class="row" aria-label={say(WORDS.courses)}>
        <PlainButton look="chip" onPress={() => fill("", "")}>
          {say(WORDS.randomCourse)}
        </PlainButton>
        {home.examples.map(([from, to]) => (
          <PlainButton key={from} look="chip" onPress={() => fill(from, to)}>
            {from} → {to}
          </PlainButton>
        ))}
      </fieldset>
      <RuleFields
        home={home}
        rules={rules}
        draws={draws}
        langProblem={starter.fieldProblems.lang}
        onChange={changeRules}
      />
      <div class="go">
        <div class="row">
          <button type="submit" class="button primary large">
            {(start + target).trim() === "" ? say(WORDS.playRandom) : say(WORDS.play)}
          </button>
          <button type="submit" class="button large" value="challenge">
            {say(WORDS.challenge)}
          </button>
          <button type="submit" class="button large" value="watch">
            {say(WORDS.watch)}
          </button>
        </div>
      </div>
    </BusyForm>
  );
}
