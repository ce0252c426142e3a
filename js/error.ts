/** Every failure of the package: a stable `code`, and a message that says what to do. */
export class PivotmarkError extends Error {
  override readonly name: string = "PivotmarkError";

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
