export type ErrorCode =
  | 'BAD_IMAGE'
  | 'NOT_READY'
  | 'CROSS_ORIGIN'
  | 'BAD_MODEL'
  | 'NEWER_MODEL'
  | 'BAD_PROJECT'
  | 'NEWER_PROJECT'
  | 'BAD_DATA'
  | 'BAD_SETTING'
  | 'BAD_EMBEDDING'
  | 'TOO_LARGE'
  | 'FETCH_FAILED'
  | 'DISPOSED'
  | 'UNSUPPORTED'
  | 'OUT_OF_MEMORY'
  | 'INTERNAL';

/** Every refusal. Programs read `code`; the message names the cause and the cure. */
export class MidfeaError extends Error {
  override readonly name = 'MidfeaError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: { cause?: unknown },
  ) {
    super(message, options);
  }
}
