/** Input beyond these is refused with `TOO_LARGE`. */
export const limits = Object.freeze({
  pixels: 2 ** 28,
  side: 65_535,
  classes: 1000,
  labelBytes: 1024,
  modelBytes: 2 ** 29,
  /** Fewer than the command line takes, since WebAssembly has 4 GB at most. */
  samples: 20_000,
  /** An archive as it is and, again, its pictures once unpacked. */
  archiveBytes: 2 ** 31 - 1,
  archiveFiles: 100_000,
  /** One unpacked file of an archive. */
  fileBytes: 2 ** 28,
});
