/** A failed request. `code` is the API's error code, and is undefined if the server didn't return one. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly code?: string,
    /** Distinguishes errors that have the same `code`. */
    readonly reason?: string,
  ) {
    super(message);
  }
}
