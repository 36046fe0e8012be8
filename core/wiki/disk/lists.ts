/**
 * Lists of tens of millions of items, which would not fit on the JavaScript heap. They live in
 * shared memory, so that worker threads can read them without a copy.
 */

/** In a list of numbers: nothing. */
export const NIL = 0xffffffff;

export function sharedNumbers(length: number): Uint32Array {
  return new Uint32Array(new SharedArrayBuffer(4 * length));
}

export class NumberList {
  length = 0;
  #items = sharedNumbers(256);

  push(value: number): void {
    if (this.length === this.#items.length) {
      const longer = sharedNumbers(2 * this.length);
      longer.set(this.#items);
      this.#items = longer;
    }
    this.#items[this.length++] = value;
  }

  at(index: number): number {
    return index < this.length ? (this.#items[index] ?? NIL) : NIL;
  }

  set(index: number, value: number): void {
    while (this.length <= index) this.push(NIL);
    this.#items[index] = value;
  }

  /** A view, good until the list grows. */
  all(): Uint32Array {
    return this.#items.subarray(0, this.length);
  }
}

/** Texts as UTF-8, end to end. */
export class TextList {
  readonly starts = new NumberList();
  bytes = Buffer.from(new SharedArrayBuffer(4096));

  constructor() {
    this.starts.push(0);
  }

  get length(): number {
    return this.starts.length - 1;
  }

  push(text: string): void {
    const start = this.starts.at(this.length);
    // A UTF-16 unit takes at most three bytes.
    const needed = start + 3 * text.length;
    if (needed > this.bytes.length) {
      const longer = Buffer.from(new SharedArrayBuffer(2 * needed));
      this.bytes.copy(longer, 0, 0, start);
      this.bytes = longer;
    }
    this.starts.push(start + this.bytes.write(text, start, needed - start));
  }

  at(index: number): string {
    return this.bytes.toString("utf8", this.starts.at(index), this.starts.at(index + 1));
  }
}

interface Groups {
  /** Where each group begins among the members, and where the last ends. */
  readonly starts: Uint32Array;
  readonly members: Uint32Array;
}

/** Sorts the positions of `keys` by their key, keeping the order of equals and dropping NIL. */
export function groupByKey(keys: Uint32Array, groups: number): Groups {
  const starts = new Uint32Array(groups + 1);
  for (let at = 0; at < keys.length; at++) {
    const key = keys[at] ?? NIL;
    if (key !== NIL) starts[key + 1] = (starts[key + 1] ?? 0) + 1;
  }
  accumulate(starts);
  const members = new Uint32Array(starts[groups] ?? 0);
  const next = starts.slice();
  for (let at = 0; at < keys.length; at++) {
    const key = keys[at] ?? NIL;
    if (key === NIL) continue;
    const place = next[key] ?? 0;
    members[place] = at;
    next[key] = place + 1;
  }
  return { starts, members };
}

/** Turns counts into running totals, in place. */
export function accumulate(counts: Uint32Array): void {
  for (let at = 1; at < counts.length; at++) counts[at] = (counts[at] ?? 0) + (counts[at - 1] ?? 0);
}
