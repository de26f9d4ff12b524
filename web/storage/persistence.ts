import { signal } from '@preact/signals';

/** Whether the browser has promised not to clear this site's data of its own accord. Insecure pages cannot ask. */
export const isPersistent = signal(false);

const note = (answer: boolean) => void (isPersistent.value = answer);

if (isSecureContext) void navigator.storage.persisted().then(note);

let asked = false;

/** Once a visit, because Firefox puts the question to the user. */
export function askToPersist(): void {
  if (asked || !isSecureContext) return;
  asked = true;
  void navigator.storage.persist().then(note);
}
