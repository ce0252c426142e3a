// The worker's end of thread.ts.

export type Tasks = Record<string, (...args: never[]) => unknown>;

export interface Request {
  task: string;
  args: unknown[];
}

/** An error without a message was not foreseen, so its own words would not help a teacher. */
export type Reply = { result: unknown } | { error: string | undefined };

/** The buffers of the byte arrays among `values`, to be moved between threads instead of copied. */
export function buffersOf(values: unknown[]): ArrayBuffer[] {
  return values.filter((value) => value instanceof Uint8Array).map(({ buffer }) => buffer as ArrayBuffer);
}

export function serve(tasks: Tasks): void {
  const port = self as unknown as MessagePort;
  port.onmessage = async ({ data: { task, args } }: MessageEvent<Request>) => {
    try {
      const result = await tasks[task]!(...(args as never[]));
      port.postMessage({ result } satisfies Reply, buffersOf(Object.values(result as object)));
    } catch (error) {
      const { name, message } = error as Error;
      port.postMessage({ error: name === "PivotmarkError" ? message : undefined } satisfies Reply);
    }
  };
}

export type ReadTasks = { read(name: string, bytes: Uint8Array): Promise<{ text: string; words: number }> };

export function readTasks(read: (name: string, bytes: Uint8Array) => Promise<string>): ReadTasks {
  return {
    async read(name, bytes) {
      const text = await read(name, bytes);
      let words = 0;
      for (const word = /\S+/g; word.test(text);) words++;
      return { text, words };
    },
  };
}
