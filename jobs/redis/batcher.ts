/** Gives one output for each input, in order. */
type BatchWork<In, Out> = (inputs: readonly In[]) => Promise<readonly Out[]>;

/** Callers that share a key pass the same `work`, and the first one's is used. */
export type Batcher<In, Out> = (key: string, input: In, work: BatchWork<In, Out>) => Promise<Out>;

interface Waiter<In, Out> {
  readonly input: In;
  resolve(output: Out): void;
  reject(error: unknown): void;
}

/**
 * Runs one batch at a time for each key. A lone caller waits for nothing, and those who come while
 * a batch runs share the next, so a crowd costs a few round trips and not one each.
 */
export function createBatcher<In, Out>(mostAtOnce = Infinity): Batcher<In, Out> {
  const lines = new Map<string, Waiter<In, Out>[]>();

  async function drain(
    key: string,
    line: Waiter<In, Out>[],
    work: BatchWork<In, Out>,
  ): Promise<void> {
    lines.set(key, line);
    while (line.length > 0) {
      const batch = line.splice(0, mostAtOnce);
      try {
        const outputs = await work(batch.map(({ input }) => input));
        for (const [i, output] of outputs.entries()) batch[i]?.resolve(output);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    lines.delete(key);
  }

  return (key, input, work) =>
    new Promise((resolve, reject) => {
      const line = lines.get(key);
      if (line) line.push({ input, resolve, reject });
      else void drain(key, [{ input, resolve, reject }], work);
    });
}
