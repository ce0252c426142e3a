// What crosses between a worker and its owner. It is the same for every kind of worker.

/** What a worker can be asked to do, by name. A task's arguments and its result must be fit for `postMessage`. */
export type Tasks = Record<string, (this: never, ...args: never[]) => unknown>;

/** A task's `this`. */
export interface Call<Progress = never> {
  progress(progress: Progress): void;
  /** These arrays of the result are moved to the owner, and not copied. */
  move(...arrays: ArrayBufferView[]): void;
}

export type ResultOf<Task extends Tasks[string]> = Awaited<ReturnType<Task>>;
export type ProgressOf<Task> = ThisParameterType<Task> extends Call<infer Progress> ? Progress : never;

/** What is left of a `PivotmarkError` after crossing. */
export interface Failure {
  code: string;
  message: string;
}

/** A worker does one task at a time, so a reply needs no id. */
export interface Request {
  task: string;
  args: unknown[];
}

/** After `crashed` the worker cannot be trusted. It has no words, since those of an unforeseen error could quote a key. */
export type Reply = { progress: unknown } | { result: unknown } | { refusal: Failure } | { crashed: true };

export const buffersOf = (arrays: ArrayBufferView[]): ArrayBuffer[] =>
  arrays.map(({ buffer }) => buffer as ArrayBuffer);
