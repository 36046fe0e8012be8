import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { HomeView } from "../../wire.ts";
import { ChoiceField } from "./choice-field.tsx";
import { type FieldProblem, InputField } from "./field.tsx";
import { say } from "./locale.ts";
import { PAGE_WORDS as WORDS } from "./words.ts";

const LEVELS = [
  { value: "", label: say(WORDS.anyLevel) },
  { value: "easy", label: say(WORDS.easy) },
  { value: "medium", label: say(WORDS.medium) },
  { value: "hard", label: say(WORDS.hard) },
];

/** The options that a race and a match share, as their commands take them. */
interface Rules {
  readonly rival: string;
  readonly level: string;
  readonly lang: string;
}

export function useRules({ racers }: HomeView): [Rules, (change: Partial<Rules>) => void] {
  const [rules, setRules] = useState({ rival: racers[0]?.id ?? "none", level: "", lang: "" });
  return [rules, (change) => setRules({ ...rules, ...change })];
}

interface RuleProps {
  readonly home: HomeView;
  readonly rules: Rules;
  /** A level means nothing where no end is drawn. */
  readonly draws: boolean;
  readonly langProblem: FieldProblem | undefined;
  onChange(change: Partial<Rules>): void;
}

export function RuleFields({ home, rules, draws, langProblem, onChange }: RuleProps): JSX.Element {
  const ticked = rules.rival.split(",");
  function toggle(toggled: string): void {
    const ids = home.racers.flatMap(({ id }) =>
      ticked.includes(id) !== (id === toggled) ? id : [],
    );
    onChange({ rival: ids.join() || "none" });
  }
  return (
    <>
      <fieldset class="row">
        <legend class="label">{say(WORDS.racers({ count: home.racers.length }))}</legend>
        {home.racers.map(({ id, name }) => (
          <label key={id} class="tick">
            <input type="checkbox" checked={ticked.includes(id)} onChange={() => toggle(id)} />
            {name}
          </label>
        ))}
        <span class="note" role="status">
          {rules.rival === "none" && say(WORDS.noRacers)}
        </span>
      </fieldset>
      {home.hasLevels && (
        <ChoiceField
          label={say(WORDS.level)}
          choices={LEVELS}
          value={draws ? rules.level : ""}
          disabled={!draws}
          onValue={(level) => onChange({ level })}
        />
      )}
      {home.hasLanguages && (
        <InputField
          label={say(WORDS.wikiLanguage)}
          hint={say(WORDS.wikiLanguageHint)}
          value={rules.lang}
          onValue={(lang) => onChange({ lang })}
          problem={langProblem}
        />
      )}
    </>
  );
}
