export interface CameraProblem {
  title: string;
  advice: string;
}

export const problems = {
  insecure: {
    title: 'The camera needs a secure page',
    advice: 'Browsers offer the camera only over https:// or on localhost. Open this site at such an address.',
  },
  unsupported: {
    title: 'This browser offers no camera',
    advice: 'Open this page in Chrome, Edge, Firefox or Safari.',
  },
  denied: {
    title: 'The camera is blocked for this site',
    advice: 'Allow it in the site settings, beside the address bar, and try again.',
  },
  deniedBySystem: {
    title: 'Your system keeps the camera from this browser',
    advice: 'Allow the browser to use it in your device’s privacy settings, and try again.',
  },
  missing: { title: 'No camera was found', advice: 'Plug one in and try again.' },
  gone: { title: 'That camera is no longer there', advice: 'Plug it back in, or try again with another.' },
  busy: { title: 'The camera is in use', advice: 'Close the other app or tab that has it, and try again.' },
  ended: { title: 'The camera stopped', advice: 'It was unplugged, or its permission was taken back.' },
  unanswered: {
    title: 'Still waiting for the camera',
    advice: 'Your browser may be asking for permission near the address bar.',
  },
  blank: { title: 'The camera sends no picture', advice: 'Check its cover or switch, or choose another camera.' },
  frozen: {
    title: 'The camera’s picture is frozen',
    advice: 'Close any other app that uses it, or turn it off and on.',
  },
} satisfies Record<string, CameraProblem>;

/** What a refusal from getUserMedia means to the person in front of the camera. */
export function problemOf(error: unknown): CameraProblem {
  const { name, message } = error as Error;
  switch (name) {
    case 'NotAllowedError':
      return /system/i.test(message) ? problems.deniedBySystem : problems.denied;
    case 'SecurityError':
    case 'NotSupportedError':
      return problems.unsupported;
    case 'NotFoundError':
      return problems.missing;
    case 'OverconstrainedError':
      return problems.gone;
    case 'NotReadableError':
    case 'AbortError':
      return problems.busy;
    default:
      return { title: 'The camera did not start', advice: `The browser says: ${message}` };
  }
}
