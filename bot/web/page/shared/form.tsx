import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PageReply, PageRequest } from "../../wire.ts";
import { errorText, sendRequest } from "./api.ts";
import type { WithChildren } from "./basics.tsx";
import { CardView } from "./card.tsx";
import type { FieldProblem } from "./field.tsx";
import { say } from "./locale.ts";
import { useShell } from "./shell.tsx";

interface FormProps extends WithChildren {
  readonly look?: string;
  /** What went wrong, where it belongs to no field. */
  readonly problem?: ComponentChildren;
  /** `choice` is the value of the button that was pressed. */
  onSubmit(choice: string): Promise<void>;
}

/** A form that is busy while it is submitted, and says what went wrong. */
export function BusyForm({ look = "card", onSubmit, problem, children }: FormProps): JSX.Element {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  const ref = useRef<HTMLDivElement>(null);
  const fault = failure ?? problem;
  // On a phone the button that was pressed may be the last thing in view.
  useLayoutEffect(() => {
    if (fault) ref.current?.scrollIntoView({ block: "nearest" });
  }, [fault]);
  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    setFailure(undefined);
    const choice = event.submitter?.getAttribute("value") ?? "";
    await onSubmit(choice).catch((error) => setFailure(errorText(error)));
    setBusy(false);
  }
  return (
    <form class={look} aria-busy={busy} onSubmit={submit}>
      {children}
      <div ref={ref} class="problem" role="alert">
        {fault}
      </div>
    </form>
  );
}

interface GameStarter<Field extends string> {
  /** Starts a game and goes to it. */
  start(request: PageRequest): Promise<void>;
  readonly fieldProblems: Partial<Record<Field, FieldProblem>>;
  readonly problem: ComponentChildren;
}

/** A refusal goes beside each field that it names, if those are among `fields`. */
export function useGameStarter<Field extends string>(
  tab: string,
  fields: readonly Field[],
): GameStarter<Field> {
  const { press } = useShell();
  const [refused, setRefused] = useState<Omit<GameStarter<Field>, "start">>();
  function heed({ card, game, refusal }: PageReply): void {
    const faults = refusal?.problems ?? [{ ...refusal, text: card.summary }];
    const fieldProblems: GameStarter<Field>["fieldProblems"] = {};
    for (const field of fields) {
      const fault = faults.find((one) => one.field === field);
      if (fault) fieldProblems[field] = { words: say(fault.text), offers: fault.offers };
    }
    const isPlaced = Object.keys(fieldProblems).length === faults.length;
    const problem = !isPlaced && <CardView card={card} look="" onPress={press} />;
    if (game === undefined) setRefused({ fieldProblems, problem });
    else location.hash = `${tab}/${game}`;
  }
  return {
    fieldProblems: refused?.fieldProblems ?? {},
    problem: refused?.problem,
    start(request) {
      setRefused(undefined);
      return sendRequest(request, heed);
    },
  };
}
