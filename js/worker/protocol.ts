import type { tasks } from "./tasks.js";

export type Task = keyof typeof tasks;
export type Arguments<T extends Task> =
  Parameters<(typeof tasks)[T]> extends [unknown, ...infer Rest] ? Rest : never;
export type ProgressOf<T extends Task> = Parameters<Parameters<(typeof tasks)[T]>[0]>[0];
export type Result<T extends Task> = Awaited<ReturnType<(typeof tasks)[T]>>;

/** A worker does one task at a time, so a reply needs no id. */
export interface Request {
  task: Task;
  args: unknown[];
  /** Sent with a worker's first task. */
  module?: WebAssembly.Module;
}

export type Reply =
  { progress: unknown } | { result: unknown } | { error: { code: string; message: string } };
