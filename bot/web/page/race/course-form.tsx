import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { HomeView } from "../../wire.ts";
import { PlainButton } from "../shared/basics.tsx";
import { ChoiceField } from "../shared/choice-field.tsx";
import { InputField, TitleField } from "../shared/field.tsx";
import { BusyForm, useGameStarter } from "../shared/form.tsx";
import { say } from "../shared/locale.ts";
import { RuleFields, useRules } from "../shared/rule-fields.tsx";
import { PAGE_WORDS } from "../shared/words.ts";
import { START_WORDS as WORDS } from "./words.ts";

const MODE_FIELDS = {
  pace: { label: say(WORDS.pace), placeholder: say(WORDS.usualPace) },
  question: { label: say(WORDS.question), hint: say(WORDS.questionHint) },
};

/** Starts a race, a challenge or a watch. */
export function CourseForm({ home }: { home: HomeView }): JSX.Element {
  const [start, setStart] = useState("");
  const [target, setTarget] = useState("");
  const [rules, changeRules] = useRules(home);
  const starter = useGameStarter("race", ["start", "target", "lang", "pace", "question"]);
  const [mode, setMode] = useState(home.raceModes[0]?.value ?? "");
  const [typed, setTyped] = useState({ pace: "", question: "" });
  const { options = [], kinds = [] } = home.raceModes.find(({ value }) => value === mode) ?? {};
  const draws = start.trim() === "" || target.trim() === "";
  const given = Object.fromEntries(options.map((option) => [option, typed[option]]));
  // A pace or a question of one's own is for a live race alone.
  const hasOwnTerms = Object.values(given).some((value) => value.trim() !== "");

  function fill(from: string, to: string): void {
    setStart(from);
    setTarget(to);
  }
  function submit(choice: string): Promise<void> {
    const name = choice === "challenge" ? choice : "race";
    const level = draws ? rules.level : "";
    const watch = choice === "watch";
    return starter.start({ name, start, target, ...rules, level, watch, mode, ...given });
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
      <ChoiceField
        label={say(PAGE_WORDS.mode)}
        choices={home.raceModes}
        value={mode}
        onValue={setMode}
      />
      {options.map((option) => (
        <InputField
          key={option}
          {...MODE_FIELDS[option]}
          value={typed[option]}
          onValue={(value) => setTyped({ ...typed, [option]: value })}
          problem={starter.fieldProblems[option]}
        />
      ))}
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
            {say(WORDS.play)}
          </button>
          {(["challenge", "watch"] as const)
            .filter((kind) => kinds.includes(kind) && !hasOwnTerms)
            .map((kind) => (
              <button key={kind} type="submit" class="button large" value={kind}>
                {say(WORDS[kind])}
              </button>
            ))}
        </div>
      </div>
    </BusyForm>
  );
}
