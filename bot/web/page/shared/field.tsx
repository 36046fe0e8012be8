import type { ComponentProps, JSX } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { getOnce } from "./api.ts";
import { PlainButton, type WithChildren } from "./basics.tsx";
import { useCombobox } from "./combobox.tsx";
import { say } from "./locale.ts";
import { PAGE_WORDS as WORDS } from "./words.ts";

/** Completion waits for a pause in the typing. */
const PAUSE_MS = 120;
const COMPLETIONS_SHOWN = 8;

/** What is wrong with a field, and what may have been meant. */
export interface FieldProblem {
  readonly words: string;
  readonly offers?: readonly string[] | undefined;
}

interface FieldProps {
  readonly label: string;
  readonly placeholder?: string;
  /** Stands under the field, since a phone would cut so long a placeholder short. */
  readonly hint?: string;
  readonly value: string;
  readonly problem?: FieldProblem | undefined;
  onValue(value: string): void;
}

/** A labelled input. A problem shows beside it until it is edited. */
export function InputField(
  props: FieldProps & WithChildren & { input?: ComponentProps<"input"> },
): JSX.Element {
  const id = useId();
  const ref = useRef<HTMLInputElement>(null);
  const [mended, setMended] = useState<FieldProblem>();
  const problem = props.problem === mended ? undefined : props.problem;
  useLayoutEffect(() => {
    // Of several fields that are wrong, the first.
    if (problem) ref.current?.form?.querySelector<HTMLElement>("[aria-invalid]")?.focus();
  }, [problem]);
  function edit(value: string): void {
    setMended(props.problem);
    props.onValue(value);
    ref.current?.focus();
  }
  const input = {
    ...props.input,
    id,
    placeholder: props.placeholder,
    value: props.value,
    "aria-describedby": `${id}-hint ${id}-problem`,
    "aria-invalid": problem && true,
  };
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <div class="box">
        <input
          {...input}
          ref={ref}
          dir="auto"
          onInput={(event) => edit(event.currentTarget.value)}
        />
        {props.children}
      </div>
      {props.hint && (
        <p class="note" id={`${id}-hint`}>
          {props.hint}
        </p>
      )}
      <div class="problem" id={`${id}-problem`} role="alert">
        {problem && <p>{problem.words}</p>}
        {problem?.offers && (
          <div class="row">
            {problem.offers.map((offer) => (
              <PlainButton key={offer} look="chip" onPress={() => edit(offer)}>
                {offer}
              </PlainButton>
            ))}
          </div>
        )}
      </div>
    </div>
  );
}

/** A field that completes articles' titles. */
export function TitleField(props: FieldProps & { lang?: string }): JSX.Element {
  const { lang = "" } = props;
  const [typed, setTyped] = useState("");
  const [titles, setTitles] = useState<readonly string[]>([]);
  const box = useCombobox(say(WORDS.titlesFor({ field: props.label })), titles.length, choose);
  useEffect(() => {
    let current = true;
    async function complete(): Promise<void> {
      const path = `api/titles?${new URLSearchParams({ typed, lang })}`;
      const found = await getOnce<string[]>(path).catch(() => []);
      if (current) setTitles(found.slice(0, COMPLETIONS_SHOWN));
    }
    const timer = typed === "" ? undefined : setTimeout(complete, PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [typed, lang]);

  function close(): void {
    setTyped("");
    setTitles([]);
    box.point(undefined);
  }
  function choose(at: number): void {
    props.onValue(titles[at] ?? props.value);
    close();
  }
  function onValue(value: string): void {
    props.onValue(value);
    box.point(undefined);
    const offered = props.problem?.offers?.includes(value);
    if (value.trim() === "" || offered) close();
    else setTyped(value.trim());
  }
  function onKeyUp({ key }: KeyboardEvent): void {
    if (key === "Escape" || key === "Enter") close();
  }
  const onBlur = (): void => (box.pointed === undefined ? close() : choose(box.pointed));
  return (
    <InputField {...props} onValue={onValue} input={{ ...box.input, onBlur, onKeyUp }}>
      <div {...box.list}>{typed !== "" && titles.map((title, at) => box.option(at, title))}</div>
    </InputField>
  );
}
