import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { HomeView } from "../../wire.ts";
import { ChoiceField } from "../shared/choice-field.tsx";
import { InputField } from "../shared/field.tsx";
import { BusyForm, useGameStarter } from "../shared/form.tsx";
import { say } from "../shared/locale.ts";
import { RuleFields, useRules } from "../shared/rule-fields.tsx";
import { PAGE_WORDS } from "../shared/words.ts";
import { MATCH_PAGE_WORDS as WORDS } from "./words.ts";

const COUNTS = [
  { name: "rounds", label: say(WORDS.rounds), usual: "5" },
  { name: "minutes", label: say(WORDS.minutes), usual: "3" },
  { name: "teams", label: say(WORDS.teams), usual: say(WORDS.noTeams) },
] as const;

export function MatchFormScreen({ home }: { home: HomeView }): JSX.Element {
  const [typed, setTyped] = useState({ rounds: "", minutes: "", teams: "", courses: "" });
  const [format, setFormat] = useState(home.formats[0]?.value ?? "");
  const [mode, setMode] = useState(home.matchModes[0]?.value ?? "");
  // A knockout lasts until someone has won, and has no teams.
  const counts = COUNTS.filter(({ name }) => format !== "knockout" || name === "minutes");
  const given = {
    ...Object.fromEntries(counts.map(({ name }) => [name, typed[name]])),
    format,
    mode,
  };
  const [rules, changeRules] = useRules(home);
  const starter = useGameStarter("match", ["rounds", "minutes", "teams", "courses", "lang"]);
  /** A field of one line would run a pasted list's lines together. */
  function onPaste(event: ClipboardEvent): void {
    const lines =
      event.clipboardData
        ?.getData("text")
        .trim()
        .split(/\s*\n\s*/) ?? [];
    if (lines.length < 2) return;
    event.preventDefault();
    setTyped({ ...typed, courses: [typed.courses, ...lines].filter(Boolean).join("; ") });
  }
  return (
    <section class="narrow">
      <h1>{say(WORDS.heading)}</h1>
      <p class="lede">{say(WORDS.lede)}</p>
      <BusyForm
        onSubmit={() =>
          starter.start({ name: "match", ...given, courses: typed.courses, ...rules })
        }
        problem={starter.problem}
      >
        <ChoiceField
          label={say(WORDS.format)}
          choices={home.formats}
          value={format}
          onValue={setFormat}
        />
        <ChoiceField
          label={say(PAGE_WORDS.mode)}
          choices={home.matchModes}
          value={mode}
          onValue={setMode}
        />
        <div class="counts">
          {counts.map(({ name, label, usual }) => (
            <InputField
              key={name}
              label={label}
              placeholder={usual}
              input={{ inputMode: "numeric" }}
              value={typed[name]}
              onValue={(value) => setTyped({ ...typed, [name]: value })}
              problem={starter.fieldProblems[name]}
            />
          ))}
        </div>
        <InputField
          label={say(WORDS.courses)}
          hint={say(WORDS.coursesHint)}
          input={{ onPaste }}
          value={typed.courses}
          onValue={(courses) => setTyped({ ...typed, courses })}
          problem={starter.fieldProblems.courses}
        />
        <RuleFields
          home={home}
          rules={rules}
          draws
          langProblem={starter.fieldProblems.lang}
          onChange={changeRules}
        />
        <div class="go">
          <div class="row">
            <button type="submit" class="button primary large">
              {say(WORDS.openLobby)}
            </button>
          </div>
        </div>
      </BusyForm>
    </section>
  );
}
