import type { JSX } from "preact";
import type { Choice } from "../../wire.ts";

interface ChoiceProps {
  readonly label: string;
  readonly choices: readonly Choice[];
  readonly value: string;
  readonly disabled?: boolean;
  onValue(value: string): void;
}

export function ChoiceField({
  label,
  choices,
  value,
  disabled,
  onValue,
}: ChoiceProps): JSX.Element {
  const { pitch } = choices.find((choice) => choice.value === value) ?? {};
  return (
    <fieldset class="row" disabled={disabled}>
      <legend class="label">{label}</legend>
      {choices.map((choice) => (
        <label key={choice.value} class="tick">
          <input
            type="radio"
            name={label}
            value={choice.value}
            checked={choice.value === value}
            onChange={() => onValue(choice.value)}
          />
          <span class="choice">{choice.label}</span>
        </label>
      ))}
      {pitch && <p class="note pitch">{pitch}</p>}
    </fieldset>
  );
}
